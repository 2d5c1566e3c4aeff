import { callsIn } from '../../../shared/inspect.ts';
import type { Call, Memorial, Remark } from '../../../shared/memorial.ts';

/** A remark, or a call that the emperor decided on. */
export type Line = Remark | Call;

export const isRemark = (line: Line): line is Remark => 'kind' in line;

/** An edict or a follow-up, and all that came of it. */
export interface Round {
  request: Remark;
  /** In order of time. */
  lines: Line[];
}

export function roundsOf(memorial: Memorial): Round[] {
  const [edict, ...remarks] = memorial.conversation as [Remark, ...Remark[]];
  const decided = callsIn(memorial).filter(({ approval }) => approval?.decision);
  const timeOf = (line: Line): number => (isRemark(line) ? line.at : (line.approval?.at ?? 0));
  // The edict leads, although a history taken over from another memorial is older.
  const rounds: Round[] = [{ request: edict, lines: [] }];
  for (const line of [...remarks, ...decided].sort((a, b) => timeOf(a) - timeOf(b))) {
    if (isRemark(line) && line.kind === 'edict') rounds.push({ request: line, lines: [] });
    else rounds.at(-1)?.lines.push(line);
  }
  return rounds;
}

/**
 * Parts a round that has ended. Its result is the last reply or, if work went on after that or none came, the failure or
 * stop that ended it. What the court itself has to tell is never folded away.
 */
export function partsOf({ lines }: Round): { result?: Remark; notices: Remark[]; steps: Line[] } {
  const remarks = lines.filter(isRemark);
  const result = remarks.findLast(({ kind }) => kind === 'reply' || kind === 'failure' || kind === 'stop');
  const notices = remarks.filter(({ kind }) => kind === 'notice');
  const steps = lines.filter((line) => line !== result && !(isRemark(line) && line.kind === 'notice'));
  return { result, notices, steps };
}
