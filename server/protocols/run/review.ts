import { type Call, callOf, latestTurn } from '../../../shared/memorial.ts';
import type { Proposal } from '../../../shared/protocol/run.ts';
import { blockedTopic, gatesOn, HUMAN, isPattern } from '../../../shared/protocol/topics.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { Place } from '../../kernel/ports.ts';
import { lastWords, type Post } from './post.ts';
import { textAbovePromise } from './promise.ts';
import { scopeFault } from './propose.ts';

/** How often a hat may fail its gates in one activation before the topic counts as blocked. */
const GATE_ATTEMPTS = 3;
const GATE_OUTPUT_SHOWN = 4000;
const SILENCE_NUDGE = 'You published nothing. If the work is finished, publish';

/** What goes out for a hat that only spoke. Silence never keeps the promise. */
function spokenFor({ run: { protocol }, hat, activation, assignment }: Post): Proposal[] {
  const [only, second] = hat?.publishes ?? [];
  const isResult = activation.wave !== undefined && only !== undefined && second === undefined && !isPattern(only);
  const topic = hat?.defaultPublishes ?? (isResult ? only : undefined);
  return topic && topic !== protocol.promise ? [{ topic, payload: lastWords(assignment) }] : [];
}

/** A hat that had ended its turn, then heard from the emperor and published anew, has changed its mind. */
function standingProposals({ memorial, assignment, activation: { proposals } }: Post): Proposal[] {
  const heard = assignment.steps.findLastIndex((step) => step.kind === 'input' && step.from === 'emperor');
  const answered = assignment.steps.findIndex((step, index) => index > heard && step.kind === 'turn');
  const isNew = ({ call = '' }: Proposal): boolean => answered >= 0 && Number(call.split('.')[1]) >= answered;
  if (!proposals.some((proposal) => isNew(proposal) && proposal.topic !== HUMAN.ack)) return [...proposals];
  return proposals.filter(
    (proposal) => isNew(proposal) || callOf(memorial, proposal.call as string).name !== 'publish',
  );
}

/** All that the activation would publish if it ended now. What it did not ask for by a call has no `call`. */
export function outcomeOf(post: Post): Proposal[] {
  const { run, activation, assignment } = post;
  const { promise } = run.protocol;
  const proposals = standingProposals(post);
  const refused = (topic: string): boolean => activation.refusals.some((refusal) => refusal.topic === topic);
  const said = textAbovePromise(lastWords(assignment), promise) !== undefined && !scopeFault(post, promise);
  const gaveUp = activation.refusals.length >= GATE_ATTEMPTS || wasGateRejected(post);
  if (said && !(refused(promise) && gaveUp) && proposals.at(-1)?.topic !== promise)
    proposals.push({ topic: promise, payload: '' });
  if (proposals.some(({ topic }) => topic !== HUMAN.ack)) return proposals;
  const refusal = activation.refusals.at(-1);
  if (refusal)
    return [...proposals, { topic: blockedTopic(refusal.topic), payload: `${refusal.topic}: ${refusal.reason}` }];
  return [...proposals, ...spokenFor(post)];
}

function wasGateRejected(post: Post): boolean {
  return ordersOf(post, 'run_command').some(({ outcome }) => outcome === 'rejected');
}

/** True while a gate runs, or once one has turned a topic away. */
function isHeldByGates(kernel: Kernel, post: Post, outcome: Proposal[]): boolean {
  const { memorial, assignment, run, activation } = post;
  const standIn = blockedTopic(activation.refusals.at(-1)?.topic ?? '');
  for (const { topic, call } of outcome) {
    if (!call && activation.refusals.length > 0 && topic === standIn) continue;
    for (const command of gatesOn(run.protocol, activation.hat, topic)) {
      // A later turn may have changed the files, so each has its own run of the command.
      const check = kernel.order(post, `gate ${assignment.turn} ${command}`, {
        name: 'run_command',
        args: { command },
      });
      if (check.outcome === 'ok') continue;
      if (!check.outcome) return true;
      const verdict = check.outcome === 'rejected' ? 'was not run' : 'failed';
      const reason = `the gate \`${command}\` ${verdict}.\n${excerpt(check.output ?? '')}`;
      kernel.record(memorial, 'topic_refused', { assignment: assignment.id, topic, reason }, { source: 'kernel' });
      if (check.outcome !== 'rejected' && activation.refusals.length < GATE_ATTEMPTS) {
        kernel.deliver(post, 'rework', `${topic} was not accepted: ${reason}\n\nPut that right, then publish again.`);
      }
      return true;
    }
  }
  return false;
}

function excerpt(output: string): string {
  const half = GATE_OUTPUT_SHOWN / 2;
  return output.length > GATE_OUTPUT_SHOWN
    ? `${output.slice(0, half)}\n[...]\n${output.slice(-half)}`.toWellFormed()
    : output;
}

/** Ralph takes the question as text, or as JSON with a `question`. */
function questionIn(payload: string): string {
  try {
    return String(JSON.parse(payload).question ?? payload);
  } catch {
    return payload || 'How should the work go on?';
  }
}

const questionKey = (index: number): string => `question ${index}`;

/** The calls that the court made for an assignment. */
export function ordersOf({ memorial, assignment }: Place, tool: string): Call[] {
  return Object.values(assignment.orders)
    .map((id) => callOf(memorial, id))
    .filter(({ name }) => name === tool);
}

/** The calls that put the activation's `human.interact` topics to the emperor, in order, as far as they are made. */
export function questionsOf(post: Post): Call[] {
  return ordersOf(post, 'ask_emperor');
}

function isAsking(kernel: Kernel, post: Post, outcome: Proposal[]): boolean {
  return outcome
    .filter(({ topic }) => topic === HUMAN.interact)
    .some(({ payload }, index) => {
      const args = { question: questionIn(payload) };
      return !kernel.order(post, questionKey(index), { name: 'ask_emperor', args }).outcome;
    });
}

/** Where Ralph would start the hat afresh, asking once more keeps its context. */
function isNudged(kernel: Kernel, post: Post, outcome: Proposal[]): boolean {
  const { hat, run, assignment } = post;
  if (outcome.length > 0 || hat?.defaultPublishes !== run.protocol.promise) return false;
  if (assignment.steps.some((step) => step.kind === 'input' && step.text.startsWith(SILENCE_NUDGE))) return false;
  kernel.deliver(post, 'nudge', `${SILENCE_NUDGE} ${run.protocol.promise}.`);
  return true;
}

/** The hat has had its last turn. It is sent back, kept waiting for a gate or the emperor, or closed. */
export function review(kernel: Kernel, post: Post): void {
  const outcome = outcomeOf(post);
  if (isNudged(kernel, post, outcome) || isHeldByGates(kernel, post, outcome) || isAsking(kernel, post, outcome))
    return;
  const spoke = latestTurn(post.assignment)?.calls.length === 0 && post.assignment.answer.trim() !== '';
  const published = outcome.map(({ topic, payload }) => (payload ? `${topic}: ${payload}` : topic)).join('\n\n');
  kernel.close(post, 'done', spoke ? undefined : published || undefined);
}
