import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { callsIn } from '../../../shared/inspect.ts';
import type { Assignment, Call, Memorial } from '../../../shared/memorial.ts';
import { oneLine } from '../../../shared/summary.ts';
import { orNothing } from '../../../shared/values.ts';
import { toolsThat } from '../../tools/catalogue.ts';
import { type Bounds, locate } from '../../workspace/paths.ts';

/** A `finish` counts only where it was turned away. */
const isAction = ({ name, outcome }: Call): boolean =>
  name !== 'plan' && name !== 'verdict' && !(name === 'finish' && outcome === 'ok');

/**
 * The call on which the last turn of action foundered. One look that failed beside others that did not is none. `ignored`
 * names a tool whose calls are no action here.
 */
export function lastFailure({ steps }: Assignment, since: number, ignored?: string): Call | undefined {
  const counts = (call: Call): boolean => call.name !== ignored && isAction(call);
  const last = steps.findLast((step) => step.kind === 'turn' && step.calls.some(counts));
  if (last?.kind !== 'turn' || last.at < since) return undefined;
  const calls = last.calls.filter(counts);
  // What came of a part is judged by that part's own record.
  const failed = calls.filter(({ outcome, child }) => outcome !== 'ok' && !child);
  return (
    failed.find(({ changing, approval }) => changing || approval) ??
    (failed.length === calls.length ? failed[0] : undefined)
  );
}

/** The output of a rejected call is written for the model, and only in English. */
export function whyFailed({ output = '', approval }: Call): Sentence {
  if (approval?.decision !== 'reject') return oneLine(output);
  return approval.comment ? fact('wasRejectedFor', { text: oneLine(approval.comment) }) : fact('wasRejected');
}

export function describeFailure({ official }: Assignment, call: Call): Sentence {
  return fact('lastActionFailed', { official, tool: call.name, text: whyFailed(call) });
}

function changedWith(memorial: Memorial, isTool: (name: string) => boolean): boolean {
  return callsIn(memorial).some(({ changing, outcome, name }) => changing && outcome === 'ok' && isTool(name));
}

/** Sorts the files that an official names into those that the record bears out, and doubts about the others. */
export function checkFiles(
  bounds: Bounds,
  memorial: Memorial,
  official: string,
  named: string[],
): { files: string[]; doubts: Sentence[] } {
  const changed = [...memorial.files, ...(memorial.folders ?? [])]
    .filter(({ undone }) => !undone)
    .map(({ path }) => path);
  const exact = new Set(changed);
  const isChanged = (path: string): boolean =>
    exact.has(path) || changed.some((other) => path === '' || other.startsWith(`${path}/`));
  const isGenerated = (path: string): boolean =>
    (memorial.bulks ?? []).some((bulk) => `${path}/`.startsWith(`${bulk.path}/`));
  // An outside tool can write where the court does not look.
  const unseen = changedWith(memorial, (name) => name.startsWith('mcp__'));
  const files = new Set<string>();
  const doubts: Sentence[] = [];
  for (const given of new Set(named)) {
    const path = orNothing(() => locate(bounds, given, { follow: false }).path);
    const exists = path !== undefined && existsSync(join(bounds.workspace, path));
    if (path !== undefined && (isChanged(path) || (exists && (unseen || isGenerated(path))))) files.add(path || '.');
    // What lies outside the workspace is on no record, and so is neither delivered nor doubted.
    else if (path !== undefined || !changedWith(memorial, (name) => !toolsThat('writes').includes(name)))
      doubts.push(fact(exists ? 'notWritten' : 'phantomInReport', { official, path: oneLine(given) }));
  }
  return { files: [...files], doubts };
}
