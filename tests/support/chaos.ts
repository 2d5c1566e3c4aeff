import { deepStrictEqual, ok } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { Harness, waitFor } from './harness.ts';
import { type Answer, type Asked, call, delegate } from './model-server.ts';

const EDICTS_AT_ONCE = 6;
/** A life is counted in the driver's own actions, so that a slow machine gets as far as a fast one. */
const MOST_ACTIONS = 14;
const LAST_MOMENTS_MS = 60;
/** Outside the workspace, where a command leaves its mark even if its draft is dropped. */
const LOG = '../marks/runs.log';
const PARTS = ['works', 'war', 'left', 'right'];
const PROTOCOL = `
event_loop: { starting_event: work.start, completion_promise: DONE }
hats:
  splitter: { name: Splitter, description: Splits, triggers: [work.start], publishes: [part.ready], instructions: HAT-SPLITTER }
  left: { name: Left, description: One half, triggers: [part.ready], publishes: [left.done], instructions: HAT-LEFT }
  right: { name: Right, description: The other, triggers: [part.ready], publishes: [right.done], instructions: HAT-RIGHT }
  joiner: { name: Joiner, description: Joins, triggers_all: [left.done, right.done], publishes: [DONE], instructions: HAT-JOINER }
`;

/** A Lehmer generator: the same seed gives the same choices. */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Each part of each edict appends its own mark once, so a call that ran twice shows as a doubled line. Its deletion waits. */
function answerOf({ official, system, transcript, turn }: Asked): Answer {
  const job = /job\d+/.exec(transcript)?.[0];
  const mark = (part: string) =>
    call('run_command', {
      command: `echo ${job}-${part} | tee -a ${LOG} ${job}-${part}.log; rm ${job}-${part}.old; mv ${job}-${part}.here ${job}-${part}.there`,
    });
  const hat = /HAT-(\w+)/.exec(system)?.[1]?.toLowerCase();
  const publish = (topic: string) => call('publish', { topic, payload: job });
  if (hat === 'splitter' || hat === 'joiner')
    return [publish(hat === 'splitter' ? 'part.ready' : 'DONE')][turn] ?? 'Done';
  if (hat) return [mark(hat), publish(`${hat}.done`)][turn] ?? 'Done';
  if (official === 'chancellor')
    return turn === 0 ? ['works', 'war'].map((minister) => delegate(minister, `Do ${job}`)) : `Finished ${job}`;
  if (official)
    return [call('write_file', { path: `${job}-${official}.txt`, content: job }), mark(official)][turn] ?? 'Done';
  return 'A summary of the day.';
}

interface Ledger {
  /** Edicts, guidance and decisions that the court acknowledged. */
  edicts: Map<string, string>;
  guidance: [edictId: string, text: string][];
  decisions: [edictId: string, call: string, decision: string][];
  /** The marks of the calls for which an approval was sent, acknowledged or not. */
  allowed: Set<string>;
}

const markOf = (args): string | undefined => /echo (\S+)/.exec(args?.command ?? '')?.[1];

async function decideAll(court: Harness, ledger: Ledger, random: () => number): Promise<void> {
  for (const approval of await court.get('/api/approvals')) {
    const decision = random() < 0.75 ? 'approve' : 'reject';
    if (decision === 'approve') ledger.allowed.add(markOf(approval.args));
    await court.post(`/api/approvals/${approval.id}`, { decision });
    ledger.decisions.push([approval.edictId, approval.call, decision]);
  }
}

async function unfinished(court: Harness): Promise<string[]> {
  const pages = await Promise.all(
    ['pending', 'in_progress', 'paused'].map((status) => court.get(`/api/edicts?status=${status}`)),
  );
  return pages.flatMap(({ summaries }) => summaries.map(({ id }) => id));
}

async function audit(court: Harness, ledger: Ledger) {
  const lines = (court.read(LOG) ?? '').split('\n').filter(Boolean);
  const ran = new Set(lines);
  deepStrictEqual(lines, [...ran], 'a changing call ran twice');

  const cutOff = { modelCalls: 0, changingCalls: 0, sealedDrafts: 0 };
  let draftsApplied = 0;
  for (const [id, job] of ledger.edicts) {
    const { status, issues } = await court.get(`/api/edicts/${id}`);
    const events = await court.events(id);
    const payloads = (type: string) => events.filter((event) => event.type === type).map(({ payload }) => payload);
    const has = (type: string, fields: object) =>
      payloads(type).some((payload) => Object.entries(fields).every(([key, value]) => payload[key] === value));
    for (const [edictId, text] of ledger.guidance)
      ok(edictId !== id || has('guidance_given', { text }), `${text} was lost`);
    for (const [edictId, callId, decision] of ledger.decisions) {
      ok(edictId !== id || has('approval_decided', { call: callId, decision }), `a decision on ${job} was lost`);
    }
    const asked = payloads('approval_request');
    const unknown = payloads('tool_finished').filter(({ outcome }) => outcome === 'unknown');
    ok(asked.length <= 2 && asked.length + unknown.length >= 2, `${job} has two parts, each of which asks once`);
    // A part whose command was rejected or cut off is rightly reported, and nothing else may be.
    const rejected = payloads('approval_decided').filter(({ decision }) => decision === 'reject');
    ok(
      status === 'completed' ||
        (status === 'completed_with_issues' && issues.length <= rejected.length + unknown.length),
      `${job} is ${status}: ${issues}`,
    );
    const stateOf = (mark: string) => ['log', 'old', 'here', 'there'].map((ending) => court.read(`${mark}.${ending}`));
    const untouched = (mark: string) => [undefined, `old ${mark}`, `here ${mark}`, undefined];
    const marks = PARTS.map((part) => `${job}-${part}`);
    for (const mark of marks) {
      const callId = asked.find(({ args }) => markOf(args) === mark)?.call ?? '';
      const applied = has('approval_decided', { call: callId, decision: 'approve' });
      ok(
        !applied || (ledger.allowed.has(mark) && has('tool_finished', { call: callId, outcome: 'ok' })),
        `${mark} was not sealed`,
      );
      deepStrictEqual(stateOf(mark), applied ? [`${mark}\n`, undefined, undefined, `here ${mark}`] : untouched(mark));
      draftsApplied += Number(applied);
    }
    deepStrictEqual((await court.post(`/api/edicts/${id}/undo`)).skipped, []);
    for (const mark of marks) deepStrictEqual(stateOf(mark), untouched(mark));
    cutOff.sealedDrafts +=
      payloads('draft_sealed').length - new Set(payloads('draft_sealed').map((sealed) => sealed.call)).size;
    cutOff.modelCalls += payloads('model_failed').filter(({ kind }) => kind === 'interrupted').length;
    cutOff.changingCalls += payloads('tool_finished').filter(({ outcome }) => outcome === 'unknown').length;
  }
  const verified = await court.cli('verify');
  deepStrictEqual([verified.code, verified.stderr, court.model.faults], [0, '', []]);
  const summaries = (await court.get('/api/memories?category=daily_summary&limit=100')).length;
  return {
    edicts: ledger.edicts.size,
    decisions: ledger.decisions.length,
    commandsRun: lines.length,
    draftsApplied,
    summaries,
    cutOff,
  };
}

/** Kills the built server at random moments of delegation, approvals, protocols and summaries. Throws if a promise is broken. */
export async function chaos(kills: number, seed: number) {
  const random = randomFrom(seed);
  const court = await Harness.create({
    server: 'process',
    files: { 'halves.yaml': PROTOCOL, [LOG]: '' },
    settings: { commands: { writable: ['../marks'] } },
    script: (asked) => sleep(random() * 40).then(() => answerOf(asked)),
  });
  court.model.keepRequests = false;
  const ledger: Ledger = { edicts: new Map(), guidance: [], decisions: [], allowed: new Set() };
  let counter = 0;

  async function act(): Promise<void> {
    const live = await unfinished(court);
    const roll = random();
    if (live.length < EDICTS_AT_ONCE) {
      const job = `job${++counter}`;
      for (const part of PARTS)
        for (const ending of ['old', 'here']) court.write(`${job}-${part}.${ending}`, `${ending} ${job}-${part}`);
      ledger.edicts.set(
        await court.issue(job, { tier: 'simple', protocol: roll < 0.3 ? 'halves.yaml' : undefined }),
        job,
      );
    } else if (roll < 0.1) {
      const text = `Guidance ${++counter}`;
      if ((await court.request('POST', `/api/edicts/${live[0]}/guide`, { text })).status < 300)
        ledger.guidance.push([live[0], text]);
    } else if (roll < 0.4) await court.post(roll < 0.15 ? '/api/court/adjourn' : '/api/court/open');
    await decideAll(court, ledger, random);
  }

  try {
    for (let kill = 0; kill < kills; kill += 1) {
      for (let left = Math.floor(random() * MOST_ACTIONS); left > 0; left -= 1) await act().then(() => sleep(10));
      let alive = true;
      const killed = sleep(random() * LAST_MOMENTS_MS).then(() => {
        alive = false;
        return court.stop('SIGKILL');
      });
      while (alive) {
        await act().catch((error) => {
          if (alive) throw error;
        });
        await sleep(10);
      }
      await killed;
      await court.start();
    }
    await court.post('/api/court/open');
    await waitFor(
      () => decideAll(court, ledger, random).then(async () => (await unfinished(court)).length === 0),
      'every edict to finish',
    );
    return await audit(court, ledger);
  } finally {
    await court.close();
  }
}
