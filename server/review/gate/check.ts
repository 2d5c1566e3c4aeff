import type { Judgement } from '../../../shared/events/review.ts';
import { fact, type Sentence, sentences } from '../../../shared/facts/index.ts';
import { isOrdered } from '../../../shared/inspect.ts';
import { type Call, callOf } from '../../../shared/memorial.ts';
import { BY_CHECK } from '../../../shared/review.ts';
import { oneLine } from '../../../shared/summary.ts';
import { COMMAND_TOOL } from '../../../shared/tools.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Place } from '../../kernel/ports.ts';
import { coverageIn } from './coverage.ts';
import { failuresIn } from './failures.ts';

export type Finding = Omit<Judgement, 'round'>;

const FEEDBACK_LENGTH = 3000;
const AGAIN = ' again';

/**
 * Runs the check of a delegation or of a protocol's gate, once for each `key`. Undefined until it has ended.
 * One that was cut off, as by a crash, is ordered once more. One that never ran to its end proves nothing either way.
 */
export function runCheck(
  kernel: Handle,
  place: Place,
  key: string,
  command: string,
): { finding: Finding; output: string } | undefined {
  const order = (ref: string): Call => kernel.order(place, ref, { name: COMMAND_TOOL, args: { command } });
  const first = order(key);
  const { id, outcome, output = '', startedAt } = first.outcome === 'unknown' ? order(key + AGAIN) : first;
  if (!outcome) return undefined;
  const found = (verdict: Finding['outcome'], feedback: Sentence) => ({
    finding: { outcome: verdict, by: BY_CHECK, feedback, call: id, coverage: coverageIn(output) },
    output,
  });
  if (outcome === 'ok') return found('passed', '');
  if (outcome === 'error' && startedAt !== undefined) return found('failed', failuresIn(output, FEEDBACK_LENGTH));
  return found('unjudged', sentences(fact('checkUnfinished'), oneLine(output)));
}

export function repeatsCheck(place: Place & { call: Call }): boolean {
  const { ref } = place.call;
  const first = isOrdered(place) && ref.endsWith(AGAIN) && place.assignment.orders[ref.slice(0, -AGAIN.length)];
  return Boolean(first && callOf(place.memorial, first).outcome === 'unknown');
}

/** Puts a finding on the assignment's record of rounds. */
export function recordRound(
  kernel: Handle,
  { memorial, assignment: { id } }: Place,
  finding: Finding,
): { round: number; source: string; event: string } {
  const round = (memorial.review?.gates[id]?.failures ?? 0) + 1;
  const source = finding.by === BY_CHECK ? 'kernel' : finding.by;
  const event = kernel.record(memorial, 'gate_judged', { assignment: id, ...finding, round }, { source }).id;
  return { round, source, event };
}
