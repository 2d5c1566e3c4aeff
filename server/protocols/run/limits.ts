import type { Ending } from '../../../shared/events/protocol.ts';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { runOf } from '../../../shared/fold/protocol.ts';
import { callOf, latestTurn, type Memorial } from '../../../shared/memorial.ts';
import type { Run } from '../../../shared/protocol/run.ts';
import { RESUME } from '../../../shared/protocol/topics.ts';
import type { Handle } from '../../kernel/handle.ts';
import { activePosts, ordersOf, workedMs } from './post.ts';

const REPEATS_OF_A_STALE_LOOP = 3;
const IDLE_TURNS_OF_A_STALE_LOOP = 5;

function staleness({ publications, activations, tally, protocol }: Run): Sentence | undefined {
  if (tally.idleTurns >= IDLE_TURNS_OF_A_STALE_LOOP) {
    return fact('coordinatorIdle', { n: tally.idleTurns, topic: protocol.promise });
  }
  const latest = publications
    .slice(Math.max(tally.from, publications.length - 4 * REPEATS_OF_A_STALE_LOOP))
    .filter(({ topic }) => topic !== RESUME)
    .slice(-REPEATS_OF_A_STALE_LOOP);
  const [first] = latest;
  if (!first || latest.length < REPEATS_OF_A_STALE_LOOP || first.topic === 'task.complete') return undefined;
  const repeats = latest.every(
    ({ topic, from, payload, wave, assignment }) =>
      topic === first.topic &&
      from === first.from &&
      payload === first.payload &&
      !wave &&
      assignment !== undefined &&
      activations[assignment]?.wave === undefined,
  );
  return repeats ? fact('samePublished', { hat: first.from, topic: first.topic, n: latest.length }) : undefined;
}

function outOfTime({ protocol }: Run): Ending {
  return {
    reason: 'max_runtime',
    text: fact('protocolLimit', { limit: 'max_runtime_seconds', n: protocol.maxRuntimeSeconds }),
  };
}

/** The limit that keeps a new iteration from starting, if any. */
export function reachedLimit(memorial: Memorial): Ending | undefined {
  const run = runOf(memorial);
  const { tally, protocol } = run;
  if (tally.iterations >= protocol.maxIterations) {
    return {
      reason: 'max_iterations',
      text: fact('protocolLimit', { limit: 'max_iterations', n: protocol.maxIterations }),
    };
  }
  if (memorial.usage.knownUsd - tally.usdFrom >= (protocol.maxCostUsd ?? Infinity)) {
    return { reason: 'max_cost', text: fact('protocolLimit', { limit: 'max_cost_usd', n: protocol.maxCostUsd }) };
  }
  if (tally.clockMs >= protocol.maxRuntimeSeconds * 1000) return outOfTime(run);
  const stale = staleness(run);
  return stale ? { reason: 'loop_stale', text: fact('protocolStale', { cause: stale }) } : undefined;
}

/** The kernel's own retries count toward `max_consecutive_failures`, but waiting out a rate limit or compacting does not. */
export function cutRetriesShort(kernel: Handle, memorial: Memorial): void {
  for (const post of activePosts(memorial)) {
    const { run, activation, assignment } = post;
    const error = assignment.failures > 0 && activation.wave === undefined && latestTurn(assignment)?.error;
    if (!error || ['rate_limited', 'context_too_long', 'interrupted'].includes(error.kind)) continue;
    if (run.tally.failures + assignment.failures >= run.protocol.maxFailures)
      kernel.close(post, 'failed', error.message);
  }
}

/** Ends what has run out of time. Returns the milliseconds until something else could. */
export function enforceDeadlines(kernel: Handle, memorial: Memorial, now: number): number {
  let soonest = Infinity;
  const isDue = (leftMs: number): boolean => {
    if (leftMs > 0) soonest = Math.min(soonest, leftMs);
    return leftMs <= 0;
  };
  for (const post of activePosts(memorial).filter(({ assignment }) => !assignment.outcome)) {
    const { run, hat, activation, assignment } = post;
    const { maxRuntimeSeconds, humanTimeoutSeconds = Infinity } = run.protocol;
    for (const { id, status, question } of ordersOf(post, 'ask_emperor')) {
      if (status !== 'asking' || !question || !isDue(question.at + humanTimeoutSeconds * 1000 - now)) continue;
      const cause = `The emperor did not answer within ${humanTimeoutSeconds} seconds: ${question.text}`;
      kernel.giveUp({ memorial, assignment, call: callOf(memorial, id) }, cause);
    }
    if (assignment.state !== 'THINKING' && assignment.state !== 'ACTING') continue;
    const worked = workedMs(post, now);
    if (hat && activation.wave !== undefined && isDue(hat.timeoutSeconds * 1000 - worked)) {
      // A worker that has proposed its result is only late with its closing words.
      if (activation.proposals.length > 0 && run.protocol.gates.length === 0) kernel.close(post, 'done');
      else kernel.close(post, 'failed', fact('hatTimedOut', { n: hat.timeoutSeconds }));
    } else if (isDue(maxRuntimeSeconds * 1000 - activation.clockMs - worked)) {
      if (run.ending) kernel.close(post, 'stopped', outOfTime(run).text);
      else kernel.record(memorial, 'protocol_ended', outOfTime(run));
    }
  }
  return soonest;
}
