import type { Shape } from '../../shared/answers/index.ts';
import { fact } from '../../shared/facts/index.ts';
import type { Memorial } from '../../shared/memorial.ts';
import type { FileRevision } from '../../shared/projects.ts';
import { oneLine } from '../../shared/summary.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { MAX_FILE_BYTES } from '../workspace/disk.ts';
import { netChange } from '../workspace/history/diff.ts';
import { Store } from '../workspace/history/store.ts';
import { pacer } from '../workspace/paced.ts';

const PAGE = 20;
const SIDES = ['before', 'after'] as const;

function revisionOf(home: string, memorial: Memorial, path: string): FileRevision | undefined {
  const change = netChange(memorial, path);
  if (!change) return undefined;
  const { before, after, movedFrom, official, undone = false } = change;
  const store = Store.of(home, memorial.id);
  return {
    edict: memorial.id,
    title: oneLine(memorial.edict.text),
    at: memorial.issuedAt,
    official,
    kind: after === null ? 'deleted' : movedFrom ? 'moved' : before === null ? 'created' : 'changed',
    movedFrom,
    undone,
    kept: SIDES.filter((side) => change[side] !== null && store.has(change[side])),
  };
}

/** The edicts that changed a file, newest first. The archive names those that might have, and each memorial decides. */
export async function historyOf(
  { kernel, home }: Court,
  { workspace, path, before }: { workspace: string; path: string; before?: number },
): Promise<Shape<'FileHistory'>> {
  const atWork = [...kernel.live.values()].filter(
    (memorial) => memorial.edict.workspace === workspace && memorial.firstSeq < (before ?? Infinity),
  );
  const candidates = new Map([
    ...atWork.map(({ firstSeq, id }): [number, string] => [firstSeq, id]),
    ...kernel.stored().archive.naming(workspace, path, before),
  ]);
  const revisions: FileRevision[] = [];
  const pace = pacer();
  for (const [seq, id] of [...candidates].sort(([a], [b]) => b - a)) {
    const memorial = kernel.memorial(id);
    const revision = memorial && revisionOf(home, memorial, path);
    if (revision && revisions.push(revision) > PAGE) return { revisions: revisions.slice(0, PAGE), next: seq + 1 };
    await pace();
  }
  return { revisions, next: null };
}

/** A file as an edict found it, as it left it, or in a `version` that was replaced in between. */
export async function versionOf(
  home: string,
  memorial: Memorial,
  { path, side = 'after', version }: { path: string; side?: 'before' | 'after'; version?: string },
): Promise<Buffer> {
  const hash = version
    ? memorial.replaced?.find((one) => one.path === path && one.version === version)?.version
    : netChange(memorial, path)?.[side];
  const kept = Store.of(home, memorial.id);
  if (hash && kept.sizeOf(hash) > MAX_FILE_BYTES) {
    const command = `vermilion kept ${memorial.id} ${hash} > FILE`;
    throw new CourtError('too_large', fact('versionTooLarge', { path, command }));
  }
  const bytes = hash && (await kept.read(hash));
  if (!bytes) throw new CourtError('not_found', fact('versionNotKept', { path }));
  return bytes;
}
