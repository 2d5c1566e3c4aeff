import { lines } from '../facts/index.ts';
import { callsOf } from '../inspect.ts';
import { assignmentOf, callOf, type Memorial } from '../memorial.ts';
import { arrive, isSuperseded } from '../protocol/join.ts';
import { activationOf, publicationOf, type Run, type Tally } from '../protocol/run.ts';
import { COORDINATOR, HUMAN, hatOf, matchesAny } from '../protocol/topics.ts';
import { addInput, addNote, addRemark, type Reducers, withAttachments } from './steps.ts';

export type ProtocolState = Run;

export function runOf(memorial: Memorial): Run {
  if (!memorial.protocol) throw new Error(`Memorial ${memorial.id} follows no protocol`);
  return memorial.protocol;
}

function freshTally(memorial: Memorial): Tally {
  return {
    from: memorial.protocol?.publications.length ?? 0,
    iterations: 0,
    clockMs: 0,
    usdFrom: memorial.usage.knownUsd,
    failures: 0,
    idleTurns: 0,
    woken: [],
    exhausted: [],
  };
}

/** A hat takes all that waits for it in one activation, but each payload of a wave gets a worker. */
function summon(run: Run, id: string, position: number): void {
  const hat = hatOf(run.protocol, id);
  const { topic, wave } = publicationOf(run, position);
  if (wave && hat && hat.concurrency > 1 && matchesAny(hat.triggers, topic)) {
    run.queue.push({ hat: id, publications: [position], wave: position - wave.index });
    return;
  }
  if (hat && matchesAny(hat.triggersAll, topic)) {
    arrive(run, hat, position);
    return;
  }
  const waiting = run.queue.find((summons) => summons.hat === id && summons.wave === undefined && !summons.join);
  if (waiting) waiting.publications.push(position);
  else run.queue.push({ hat: id, publications: [position] });
}

function hear(run: Run, words: string): void {
  run.guidance.push(words);
  run.resting = false;
}

export const protocolReducers: Reducers = {
  protocol_started(memorial, event) {
    const { protocol, ignored } = event.payload;
    if (ignored.length > 0) addRemark(memorial, event, { kind: 'notice', from: 'kernel', text: lines(...ignored) });
    memorial.protocol = {
      protocol,
      opening: memorial.edict.text,
      openedAt: 0,
      publications: [],
      activations: {},
      active: [],
      queue: [],
      arrivals: [],
      tasks: [],
      guidance: [],
      unacknowledged: false,
      resting: false,
      tally: freshTally(memorial),
    };
  },

  hat_activated(memorial, { payload: { assignment, hat, publications } }) {
    const run = runOf(memorial);
    const place = run.queue.findIndex((summons) => summons.hat === hat && summons.publications[0] === publications[0]);
    const [summons] = place < 0 ? [] : run.queue.splice(place, 1);
    const { tally } = run;
    const wave = summons?.wave;
    run.activations[assignment] = {
      hat,
      publications,
      wave,
      proposals: [],
      refusals: [],
      clockMs: tally.clockMs,
      firstStep: 0,
    };
    run.active.push(assignment);
    if (wave !== undefined) return;
    tally.woken.push(hat);
    if (tally.lastWaker !== publications.at(-1)) tally.iterations += 1;
    tally.lastWaker = publications.at(-1);
  },

  hat_exhausted(memorial, { payload: { hat } }) {
    const run = runOf(memorial);
    run.queue = run.queue.filter((summons) => summons.hat !== hat || summons.wave !== undefined);
    if (!run.tally.exhausted.includes(hat)) run.tally.exhausted.push(hat);
  },

  topics_proposed(memorial, { payload: { assignment, call, messages, wave } }) {
    activationOf(runOf(memorial), assignment).proposals.push(
      ...messages.map((message) => ({ ...message, call, wave })),
    );
  },

  topic_refused(memorial, event) {
    const { assignment, topic, reason } = event.payload;
    const activation = activationOf(runOf(memorial), assignment);
    activation.proposals = activation.proposals.filter((proposal) => proposal.topic !== topic);
    activation.refusals.push({ topic, reason });
    addNote(assignmentOf(memorial, assignment), event, { topic: 'refused', tone: 'bad', text: `${topic}: ${reason}` });
  },

  topic_published(memorial, event) {
    const run = runOf(memorial);
    const { topic, payload, assignment, takers } = event.payload;
    const from = assignment ? activationOf(run, assignment).hat : event.source;
    const position = run.publications.push({ ...event.payload, from, event: event.id, at: event.at }) - 1;
    run.queue = run.queue.filter(({ join }) => !isSuperseded(run, join?.fork));
    for (const taker of takers) summon(run, taker, position);
    if (from === 'kernel' && run.opening !== undefined) Object.assign(run, { opening: undefined, openedAt: position });
    if (topic === HUMAN.guidance || topic === HUMAN.ack) run.unacknowledged = topic === HUMAN.guidance;
    run.resting = topic === run.protocol.promise && run.protocol.persistent;
    if (!assignment) return;
    const text = payload ? `${topic}: ${payload}` : topic;
    addNote(assignmentOf(memorial, assignment), event, { topic: 'published', tone: 'good', text });
  },

  hat_settled(memorial, event) {
    const run = runOf(memorial);
    const { assignment, workedMs } = event.payload;
    const activation = activationOf(run, assignment);
    const settled = assignmentOf(memorial, assignment);
    const idle = activation.hat === COORDINATOR && callsOf(settled).length === 0;
    run.active = run.active.filter((id) => id !== assignment);
    run.settledAt = event.at;
    run.tally.clockMs = Math.max(run.tally.clockMs, activation.clockMs + workedMs);
    run.tally.idleTurns = idle ? run.tally.idleTurns + 1 : 0;
    if (settled.outcome === 'done') run.tally.failures = 0;
    activation.proposals = [];
  },

  task_saved(memorial, { payload: { task } }) {
    const { tasks } = runOf(memorial);
    const known = tasks.findIndex(({ id }) => id === task.id);
    tasks[known < 0 ? tasks.length : known] = task;
  },

  progress_reported(memorial, event) {
    const { assignment, text } = event.payload;
    const from = assignmentOf(memorial, assignment).official;
    addRemark(memorial, event, { kind: 'report', from, to: 'emperor', assignment, text });
  },

  protocol_ended(memorial, { payload }) {
    runOf(memorial).ending = payload;
  },

  /** An answer without calls may be one that is cut off each time, so it does not end a row of failures. */
  model_finished({ protocol: run }, { payload: { calls } }) {
    if (run && calls) run.tally.failures = 0;
  },

  assignment_finished(memorial, { payload: { assignment, outcome } }) {
    const run = memorial.protocol;
    const activation = run?.activations[assignment];
    if (!run || !activation || activation.wave !== undefined || outcome !== 'failed') return;
    run.tally.failures += Math.max(1, assignmentOf(memorial, assignment).failures);
  },

  assignment_retried(memorial, { source, payload: { assignment } }) {
    const run = memorial.protocol;
    const activation = run?.activations[assignment];
    if (!run || !activation || source !== 'emperor') return;
    if (run.ending) Object.assign(run, { ending: undefined, tally: freshTally(memorial) });
    activation.clockMs = run.tally.clockMs;
    activation.firstStep = assignmentOf(memorial, assignment).steps.length;
    if (!run.active.includes(assignment)) run.active.push(assignment);
  },

  question_answered(memorial, { payload: { call, answer } }) {
    const run = memorial.protocol;
    if (run) hear(run, `Asked "${callOf(memorial, call).question?.text}", the emperor answered: ${answer}`);
  },

  guidance_given({ protocol: run }, { payload: { text } }) {
    if (run) hear(run, text);
  },

  /** Starts a run that has ended or rests once more. A run under way takes it as guidance. */
  edict_followed_up(memorial, event) {
    const run = memorial.protocol;
    if (!run) return;
    const text = withAttachments(event.payload);
    if (run.ending || run.resting) {
      const active = run.active.filter((id) => memorial.open.includes(id));
      Object.assign(run, {
        opening: text,
        ending: undefined,
        active,
        queue: [],
        arrivals: [],
        tally: freshTally(memorial),
      });
    }
    hear(run, text);
    for (const id of memorial.open) addInput(assignmentOf(memorial, id), 'emperor', text, event);
  },

  edict_finished({ protocol: run, status }) {
    if (run) run.ending ??= { reason: 'cancelled', text: `The edict is ${status}.` };
  },
};
