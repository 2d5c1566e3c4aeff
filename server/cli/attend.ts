import { createInterface } from 'node:readline/promises';
import { filesAsText } from '../../shared/changes.ts';
import type { CourtEvent } from '../../shared/events/index.ts';
import { inEnglish } from '../../shared/facts/index.ts';
import { fold } from '../../shared/fold/index.ts';
import { argsOf, callOf, type Memorial } from '../../shared/memorial.ts';
import {
  type WaitingApproval,
  type WaitingQuestion,
  waitingApprovals,
  waitingQuestions,
} from '../../shared/petitions.ts';
import type { BodyOf } from '../../shared/routes/index.ts';
import { oneLine } from '../../shared/summary.ts';
import { costOf, tokensOf } from '../../shared/usage.ts';
import { CourtError } from '../errors.ts';
import type { Client } from './client.ts';
import { printable, tell } from './terminal.ts';

const NO_TERMINAL = 'There is no terminal, so nobody can approve it. Go on without it, or say what is left undone.';
const NO_ANSWER = 'Nobody is here to answer. Use your best judgement, and say what you assumed.';

function progressOf(event: CourtEvent, memorial: Memorial): string | undefined {
  const { call, assignment = call?.split('.')[0], parent } = event.payload as Record<string, string | undefined>;
  const actor = event.type === 'assignment_opened' ? parent : assignment;
  const who = memorial.assignments[actor ?? '']?.title ?? event.source;
  switch (event.type) {
    case 'assignment_opened':
      if (event.payload.handedBy) return `${who} hands over to ${event.payload.official}`;
      return (
        event.payload.brief &&
        `${who} > ${event.payload.title ?? event.payload.official}: ${oneLine(event.payload.brief)}`
      );
    case 'tool_started':
      // The reply is printed once, at the end.
      if (event.payload.tool === 'finish') return undefined;
      return `${who}: ${event.payload.tool} ${oneLine(JSON.stringify(argsOf(callOf(memorial, event.payload.call)) ?? {}), 100)}`;
    case 'tool_finished':
      return event.payload.outcome === 'ok' ? undefined : `${who}: ${oneLine(event.payload.output)}`;
    case 'topic_refused':
      return `${event.payload.topic} refused: ${oneLine(event.payload.reason)}`;
    case 'progress_reported':
      return `${who}: ${oneLine(event.payload.text)}`;
    case 'model_failed': {
      const { retryAt, message } = event.payload;
      return retryAt
        ? `${who}: ${inEnglish(message)} Trying again in ${Math.ceil((retryAt - event.at) / 1000)} s.`
        : undefined;
    }
    case 'assignment_finished':
      return event.payload.assignment === memorial.root || memorial.assignments[event.payload.assignment]?.successor
        ? undefined
        : `${who}: ${event.payload.outcome}`;
    default:
      return undefined;
  }
}

/** Undefined when there is no terminal, or the input ends. */
async function prompt(question: string, signal: AbortSignal): Promise<string | undefined> {
  if (!process.stdin.isTTY || signal.aborted) return undefined;
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  lines.once('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const ended = new Promise<undefined>((resolve) => lines.once('close', () => resolve(undefined)));
  const answer = await Promise.race([lines.question(question, { signal }).catch(() => undefined), ended]);
  lines.close();
  return answer?.trim();
}

async function settle(client: Client, petition: WaitingApproval | WaitingQuestion, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  if ('question' in petition) {
    tell(
      `\n${petition.official} asks: ${petition.question}${petition.options?.map((option) => `\n  - ${option}`).join('') ?? ''}`,
    );
    const answer = (await prompt('Your answer: ', signal)) || NO_ANSWER;
    if (!signal.aborted) await client.call('answerQuestion', { id: petition.id, body: { answer } });
    return;
  }
  const { official, tool, reason, preview, args } = petition;
  tell(
    [
      `\n${official} asks for approval of ${tool}. ${inEnglish(reason)}`,
      inEnglish(preview?.warning),
      preview?.text ?? JSON.stringify(args),
      preview && filesAsText(preview),
      ...(preview?.files ?? []).map(({ concern, diff }) => concern && concern !== 'history' && diff),
    ]
      .filter(Boolean)
      .join('\n'),
  );
  const answer = await prompt('Approve? [y, or n, or a reason to reject] ', signal);
  if (signal.aborted) return;
  if (answer === undefined) tell('Rejected: there is no terminal to ask in.');
  const approved = /^y(es)?$/i.test(answer ?? '');
  const why = approved || /^no?$/i.test(answer ?? '') ? undefined : (answer ?? NO_TERMINAL);
  await client.call('decideApproval', {
    id: petition.id,
    body: { decision: approved ? 'approve' : 'reject', reason: why },
  });
}

function conclude({ id, status, reply, issues, usage, pause }: Memorial): boolean {
  if (reply) console.log(process.stdout.isTTY ? printable(reply) : reply);
  for (const issue of issues) tell(`! ${inEnglish(issue)}`);
  if (pause) tell(`! ${inEnglish(pause.reason)} The edict waits in the court's archive.`);
  const cost = costOf(usage);
  const price = cost === null ? 'cost unknown' : `$${cost.toFixed(4)}`;
  tell(`${status}: ${usage.modelCalls} model calls, ${tokensOf(usage)} tokens, ${price} (edict ${id})`);
  return status === 'completed';
}

/** Issues one edict and follows it to its end in the terminal. True if it completed. */
export async function attend(client: Client, edict: BodyOf<'issueEdict'>): Promise<boolean> {
  const ignoreConflict = (error: unknown): void => {
    if (!(error instanceof CourtError && error.code === 'conflict')) tell(String(error));
  };
  let cancelling: Promise<unknown> | undefined;
  const cancel = (): void => {
    cancelling = issuing.then(({ id }) => client.call('cancelEdict', { id })).catch(ignoreConflict);
  };
  // The work begins before the court's answer arrives, so Ctrl-C must already be heard.
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  const issuing = client.call('issueEdict', { body: edict });
  const { id } = await issuing;
  if (!(await client.call('getCourt')).open) {
    tell('The court was adjourned; opening it.');
    await client.call('openCourt');
  }

  // One prompt at a time. A petition that is settled elsewhere, such as in the page, withdraws its prompt.
  const asked = new Map<string, AbortController>();
  let prompts = Promise.resolve();
  let memorial: Memorial | undefined;
  for await (const event of client.events({ edict: id, follow: true })) {
    memorial = fold(memorial, event);
    const progress = progressOf(event, memorial);
    if (progress) tell(progress);
    const waiting = [...waitingApprovals([memorial]), ...waitingQuestions([memorial])];
    const ended = event.type === 'edict_finished' || (memorial.pause !== undefined && memorial.pause.by !== 'emperor');
    for (const [petitionId, controller] of asked)
      if (ended || !waiting.some((petition) => petition.id === petitionId)) controller.abort();
    if (ended) {
      await Promise.all([prompts, cancelling]);
      return conclude(memorial);
    }
    for (const petition of waiting.filter((candidate) => !asked.has(candidate.id))) {
      const controller = new AbortController();
      asked.set(petition.id, controller);
      prompts = prompts.then(() => settle(client, petition, controller.signal)).catch(ignoreConflict);
    }
  }
  throw new CourtError('unavailable', 'The court stopped. The edict goes on when it is next served.');
}
