import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fact, type Sentence } from '../../shared/facts/index.ts';
import { callsOf, roundStart } from '../../shared/inspect.ts';
import { type Assignment, argsOf, type Call, chainOf, type Memorial } from '../../shared/memorial.ts';
import { isGated } from '../../shared/review.ts';
import { oneLine } from '../../shared/summary.ts';
import { describePhantom, surePhantoms } from '../officials/phantom-files.ts';
import { toolsThat } from '../tools/catalogue.ts';

const FILE_TOOLS = toolsThat('writes');

function pathOf(call: Call): string {
  return String((argsOf(call) as { path?: unknown } | null | undefined)?.path ?? 'a file');
}

/** A call that a rule blocked is listed as such, and a file that is not there needs no deleting. */
function isFailedChange(call: Call, { review, edict }: Memorial): boolean {
  if (call.outcome !== 'error' || !FILE_TOOLS.includes(call.name)) return false;
  if (review?.breaches.some((breach) => breach.call === call.id && breach.action === 'block')) return false;
  return call.name !== 'delete_file' || existsSync(resolve(edict.workspace, pathOf(call)));
}

const tookEffect = ({ changing, outcome }: Call): boolean => changing === true && outcome === 'ok';

/** The file changes that failed in the last turn that tried to change anything. */
function failedChanges(work: Assignment, memorial: Memorial, since: number): Call[] {
  const last = work.steps.findLast(
    (step) => step.kind === 'turn' && step.calls.some((call) => tookEffect(call) || FILE_TOOLS.includes(call.name)),
  );
  return last?.kind === 'turn' && last.at >= since ? last.calls.filter((call) => isFailedChange(call, memorial)) : [];
}

/** Whoever heard of the failure, or was called after it, has changed something since: they may have found another way. */
function wasTakenUp({ endedAt = 0 }: Call, work: Assignment, memorial: Memorial): boolean {
  const above = chainOf(memorial, work).slice(1);
  return Object.values(memorial.assignments)
    .filter((other) => other !== work && (above.includes(other) || other.openedAt >= endedAt))
    .some((other) => callsOf(other).some((call) => tookEffect(call) && (call.startedAt ?? 0) >= endedAt));
}

/** A command or an outside tool can write where the court does not look. */
function mayHaveWrittenUnseen({ assignments }: Memorial): boolean {
  return Object.values(assignments)
    .flatMap(callsOf)
    .some(({ changing, name }) => changing && !FILE_TOOLS.includes(name) && name !== 'save_memory');
}

/** What the record alone shows to be wrong with work that no judge has seen. */
export function faultsOfUnreviewed(memorial: Memorial): Sentence[] {
  const since = roundStart(memorial);
  return Object.values(memorial.assignments)
    .filter((work) => work.outcome === 'done' && (work.endedAt ?? 0) >= since && !work.purpose && !isGated(work))
    .flatMap((work) => {
      const failures = failedChanges(work, memorial, since)
        .filter((call) => !wasTakenUp(call, work, memorial))
        .map((call) =>
          fact('changeFailed', {
            official: work.official,
            path: oneLine(pathOf(call)),
            text: oneLine(call.output ?? ''),
          }),
        );
      const phantoms = surePhantoms(work, memorial);
      if (phantoms.length === 0 || mayHaveWrittenUnseen(memorial)) return failures;
      const describe = (name: string): Sentence =>
        work.parent ? fact('phantomInReport', { official: work.official, path: name }) : describePhantom(name);
      return [...failures, ...phantoms.map(describe)];
    });
}
