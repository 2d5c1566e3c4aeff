import type { Replaced } from '../../../shared/events/tools.ts';
import { changesAt } from '../../../shared/fold/files.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import type { Pending } from '../bulk.ts';
import { keptNameOf } from '../key-links.ts';
import { pacer } from '../paced.ts';
import { mayHoldKeys } from '../placeholders.ts';
import type { Mirror } from './mirror.ts';
import type { Save } from './saves.ts';
import { Store } from './store.ts';
import { NOT_KEPT } from './undo.ts';

interface Comparison {
  root: string;
  /** It still holds the files as they were before the changes. */
  mirror: Mirror;
  saves: Save[];
  changes: Pending[];
}

/** The memorial joins a change to the one before it, and the version between the two may have been the user's. */
function joinsAmong({ files }: Memorial, { mirror, changes }: Comparison): Save[] {
  return changes.flatMap(({ path, before, after }): Save[] => {
    const [last, held] = [changesAt(files, path).at(-1), mirror.held.get(path)];
    return held && before !== after && last?.unattributed && !last.undone && last.after === before
      ? [[path, held]]
      : [];
  });
}

/** Keeps and lists the versions that neither end of a change will show. Call it before the changes are journaled. */
export async function keepReplaced({ kernel, home }: Court, memorial: Memorial, comparison: Comparison): Promise<void> {
  const { root, mirror, saves, changes } = comparison;
  const kept = Store.of(home, memorial.id);
  const shown = new Set([
    ...(memorial.replaced ?? []).map(({ path, version }) => `${path} ${version}`),
    ...changes.map(({ path, after }) => `${path} ${after}`),
  ]);
  const versions: Replaced[] = [];
  const pace = pacer();
  for (const [path, held] of [...joinsAmong(memorial, comparison), ...saves]) {
    await pace();
    const version = (await mirror.sideOf(path, held))?.version ?? NOT_KEPT;
    if (version === NOT_KEPT || shown.has(`${path} ${version}`)) continue;
    const before = mirror.held.get(path);
    if (held !== before && version === (await mirror.sideOf(path, before))?.version) continue;
    try {
      await mirror.keep(path, version, kept, held);
      shown.add(`${path} ${version}`);
      versions.push({ path, version, savedAt: held.mtimeMs, keys: mayHoldKeys(keptNameOf(root, path)) || undefined });
    } catch (error) {
      kernel.reportHandlerError('undo', error, null);
    }
  }
  if (versions.length === 0) return;
  kernel.record(memorial, 'versions_replaced', { versions }, { source: 'kernel' });
  await kernel.eventuallyDurable();
}
