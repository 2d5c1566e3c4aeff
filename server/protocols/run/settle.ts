import { fact, inEnglish, sentences } from '../../../shared/facts/index.ts';
import { latestTurn, type Memorial } from '../../../shared/memorial.ts';
import type { Proposal } from '../../../shared/protocol/run.ts';
import {
  blockedTopic,
  HUMAN,
  hasWorkers,
  hatOf,
  subscribersOf,
  WORKER_FAILED,
} from '../../../shared/protocol/topics.ts';
import type { Handle } from '../../kernel/handle.ts';
import { ATTEMPTS } from '../../kernel/tuning.ts';
import { activePosts, lastWords, type Post, publish, refuse, workedMs } from './post.ts';
import { obstacleTo, textAbovePromise } from './promise.ts';
import { lackOfEvidence } from './propose.ts';
import { askingOf } from './questions.ts';
import { outcomeOf } from './review.ts';

const BLOCKS_BEFORE_ABANDONING = 3;

/** Drops repeats, and puts a stand-in for each claim that lacks its evidence and was not made good. */
function screened(kernel: Handle, post: Post, outcome: Proposal[]): Proposal[] {
  const lacks = ({ topic, payload, call }: Proposal): string | undefined =>
    call && lackOfEvidence(post, topic, payload);
  return outcome.flatMap((proposal, index) => {
    const { topic, payload, wave } = proposal;
    const later = outcome.slice(index + 1).filter((other) => other.topic === topic);
    if (!wave && later.some((other) => other.payload === payload)) return [];
    const lack = lacks(proposal);
    if (!lack) return [proposal];
    if (later.length > 0 || outcome.some((other) => other.topic === blockedTopic(topic))) return [];
    refuse(kernel, post, topic, lack);
    return [{ topic: blockedTopic(topic), payload: `${topic} was refused: ${lack}.\n${payload}`.trim() }];
  });
}

/** Several payloads for a hat that has workers are a wave, however they were sent. */
function publishAll(kernel: Handle, post: Post, proposals: Proposal[]): void {
  const { memorial, run, assignment } = post;
  for (const topic of new Set(proposals.map((proposal) => proposal.topic))) {
    const group = proposals.filter((proposal) => proposal.topic === topic);
    const isWave =
      hasWorkers(run.protocol, topic) && post.activation.wave === undefined && (group.length > 1 || group[0]?.wave);
    for (const [index, { payload }] of group.entries()) {
      const wave = isWave ? { index, total: group.length } : undefined;
      publish(kernel, memorial, { topic, payload, assignment: assignment.id, wave });
      if (topic === 'build.blocked') abandonIfStuck(kernel, post, payload);
    }
  }
}

function abandonIfStuck(kernel: Handle, { memorial, run, assignment }: Post, payload: string): void {
  const [task] = payload.split('\n', 1);
  const blocks = run.publications.filter(
    (past) => past.topic === 'build.blocked' && past.payload.split('\n', 1)[0] === task,
  );
  if (blocks.length !== BLOCKS_BEFORE_ABANDONING) return;
  const text = `Blocked ${BLOCKS_BEFORE_ABANDONING} times: ${task}`;
  publish(kernel, memorial, { topic: 'build.task.abandoned', payload: text, assignment: assignment.id }, 'kernel');
}

/** Every later activation is shown the answer, so the coordinator gets it only if nothing else moves the run on. */
function publishHuman(kernel: Handle, post: Post, outcome: Proposal[], movesOn: boolean): void {
  const { memorial, run } = post;
  const assignment = post.assignment.id;
  for (const proposal of outcome.filter(({ topic }) => topic === HUMAN.interact || topic === HUMAN.ack)) {
    const { topic, payload } = proposal;
    publish(kernel, memorial, { topic, payload, assignment, takers: subscribersOf(run.protocol, topic) });
    const call = topic === HUMAN.interact && askingOf(post, proposal);
    if (!call) continue;
    const [reply, source] = call.outcome === 'ok' ? [HUMAN.response, 'emperor'] : [HUMAN.timeout, 'kernel'];
    const takers = movesOn ? subscribersOf(run.protocol, reply) : undefined;
    publish(kernel, memorial, { topic: reply, payload: call.output ?? '', assignment, takers }, source);
  }
}

function replyOf({ run, assignment }: Post, payload: string): string {
  const words = lastWords(assignment);
  const said = textAbovePromise(words, run.protocol.promise) ?? words;
  const parts = said.includes(payload) ? [said] : payload.includes(said) ? [payload] : [payload, said];
  return parts.join('\n\n').trim() || `${run.protocol.name} ran to its promise, ${run.protocol.promise}.`;
}

function keepPromise(kernel: Handle, post: Post, { topic, payload }: Proposal): void {
  const { memorial, run, assignment } = post;
  const obstacle = obstacleTo(run);
  if (obstacle) {
    refuse(kernel, post, topic, inEnglish(obstacle));
    return;
  }
  publish(kernel, memorial, { topic, payload, assignment: assignment.id, takers: [] });
  if (run.protocol.persistent || run.ending) return;
  kernel.record(
    memorial,
    'protocol_ended',
    { reason: 'completed', text: replyOf(post, payload) },
    { parent: run.publications.at(-1)?.event },
  );
}

function release(kernel: Handle, post: Post): void {
  const { memorial, run, assignment } = post;
  const { promise, cancellation } = run.protocol;
  const outcome = outcomeOf(post);
  const cancelling = outcome.find(({ topic }) => topic === cancellation);
  if (cancelling) {
    publish(kernel, memorial, { ...cancelling, wave: undefined, assignment: assignment.id, takers: [] });
    kernel.record(memorial, 'protocol_ended', { reason: 'cancelled', text: cancelling.payload || cancelling.topic });
    return;
  }
  const work = outcome.filter(({ topic }) => topic !== HUMAN.interact && topic !== HUMAN.ack);
  publishHuman(kernel, post, outcome, work.length > 0);
  publishAll(
    kernel,
    post,
    screened(
      kernel,
      post,
      work.filter(({ topic }) => topic !== promise),
    ),
  );
  // A hat that publishes something after the promise has thought better of it.
  const last = work.at(-1);
  if (last?.topic === promise) keepPromise(kernel, post, last);
}

/** The collector hears of the failure under its own topic. A stand-in on `review.passed` would be a false pass. */
function reportLostWorker(kernel: Handle, { memorial, run, hat, activation, assignment }: Post): void {
  const subscribers = (hat?.publishes ?? []).flatMap((topic) => subscribersOf(run.protocol, topic));
  const waiting = subscribers.filter((id) => hatOf(run.protocol, id)?.triggersAll.length === 0);
  const marked = waiting.filter((id) => hatOf(run.protocol, id)?.aggregates);
  // With several result topics and no `aggregate`, waking their hats would pass for a verdict.
  const collectors = marked.length > 0 || hat?.publishes.length !== 1 ? marked : waiting;
  const takers = [...new Set([...subscribersOf(run.protocol, WORKER_FAILED), ...collectors])];
  const task = run.publications[activation.publications[0] ?? -1]?.payload;
  const payload = `A worker did not finish (${inEnglish(assignment.error)}). Its task was: ${task}`;
  const failure = { topic: WORKER_FAILED, payload, assignment: assignment.id };
  publish(kernel, memorial, { ...failure, takers: takers.length > 0 ? takers : undefined }, 'kernel');
}

/** Tries again, with the hat's context, what may go better next time. The activation stays open for the emperor's retry. */
function recoverFromFailure(kernel: Handle, { memorial, run, assignment }: Post): void {
  const error = latestTurn(assignment)?.error;
  const needsUser = error ? !ATTEMPTS[error.kind] || error.kind === 'context_too_long' : assignment.turn === undefined;
  if (needsUser || run.tally.failures >= run.protocol.maxFailures) {
    const limit =
      !needsUser && fact('protocolLimit', { limit: 'max_consecutive_failures', n: run.protocol.maxFailures });
    const text = sentences(limit, fact('hatFailed', { title: assignment.title ?? '', cause: assignment.error ?? '' }));
    kernel.record(
      memorial,
      'protocol_ended',
      { reason: 'consecutive_failures', text },
      { parent: assignment.lastEvent },
    );
  } else kernel.record(memorial, 'assignment_retried', { assignment: assignment.id }, { source: 'kernel' });
}

/** Publishes what finished activations proposed. A wave's results wait for its last worker, and go out together. */
export function settle(kernel: Handle, memorial: Memorial): void {
  const posts = activePosts(memorial);
  for (const post of posts) {
    const { run, activation, assignment } = post;
    if (!assignment.outcome) continue;
    const isWorker = activation.wave !== undefined;
    const isMate = ({ hat, wave }: { hat: string; wave?: number }): boolean =>
      hat === activation.hat && wave === activation.wave;
    const unfinished =
      run.queue.some(isMate) || posts.some((other) => isMate(other.activation) && !other.assignment.outcome);
    if (isWorker && unfinished) continue;
    if (assignment.outcome === 'failed' && !isWorker) {
      if (!run.ending) recoverFromFailure(kernel, post);
      continue;
    }
    if (assignment.outcome === 'done') release(kernel, post);
    else if (isWorker) reportLostWorker(kernel, post);
    const settled = { assignment: assignment.id, workedMs: workedMs(post, Date.now()) };
    kernel.record(memorial, 'hat_settled', settled, { source: 'kernel' });
  }
}
