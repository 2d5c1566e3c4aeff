import type { Memory } from '../../shared/events/vault.ts';
import type { Exposure, Versions } from '../../shared/fold/vault.ts';
import { wasTold } from '../../shared/inspect.ts';
import { type Assignment, assignmentOf, type Memorial } from '../../shared/memorial.ts';
import { isDerived } from '../../shared/vault.ts';
import { seqOf } from '../../shared/withheld.ts';
import type { Court } from '../court.ts';
import type { Hooks, Place } from '../kernel/ports.ts';
import { recordUse } from './quotes.ts';
import { fitting, present, readerOf, recall } from './recall.ts';
import type { Index } from './records.ts';
import type { Vault } from './vault.ts';

const LISTED_FILES = 40;

const savedIn = (memorial: Memorial, memory?: Memory): boolean => memory?.edictIds?.includes(memorial.id) ?? false;

/**
 * Those of the memories that have been taken away from this assignment. Where its own edict has replaced a fact, or a
 * document has a new version, the work merely went on, and a notice is enough.
 */
async function withdrawnOf(index: Index, place: Place, versions: Versions, seen = new Set()): Promise<string[]> {
  const withdrawn: string[] = [];
  for (const { id, now } of await index.changes(versions, readerOf(place))) {
    const [stored] = await index.read([id]);
    // A memory that was erased is known by its quotation. An imported one could draw on itself.
    if (!stored || seen.has(id)) continue;
    seen.add(id);
    const { editedAt = 0, drewOn = {}, category, retired } = stored.memory;
    const [lineage] = await index.lineages([drewOn]);
    const movedOn = lineage?.outdated
      ? (await withdrawnOf(index, place, drewOn, seen)).length === 0
      : (retired && isDerived(category)) || savedIn(place.memorial, now);
    if (editedAt !== versions[id] || !movedOn) withdrawn.push(id);
  }
  return withdrawn;
}

/** Of all its assignments, since briefs and reports carry a memory from one to the next. */
async function withdrawnIn(index: Index, memorial: Memorial): Promise<Exposure[]> {
  const exposures = Object.values(memorial.vault?.exposures ?? {});
  const found = await Promise.all(
    exposures.map(async (exposure) => {
      const { id, editedAt, erased } = exposure;
      if (erased && (await index.read([id])).length === 0) return exposure;
      const place = { memorial, assignment: assignmentOf(memorial, exposure.assignment) };
      return (await withdrawnOf(index, place, { [id]: editedAt })).length > 0 ? exposure : [];
    }),
  );
  return found.flat();
}

function gapNotice({ files, edict }: Memorial): string {
  const changed = [...new Set(files.filter(({ undone }) => !undone).map(({ path }) => path))];
  return [
    'Some of the work above is left out, because it drew on a memory that no longer holds. What was done stands: do not do it again. Read again what you need, and say so if you lack something.',
    changed.length > 0 && `Files changed so far: ${changed.slice(-LISTED_FILES).join(', ')}`,
    edict.attachments?.length && `Attached files: ${edict.attachments.join(', ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Keeps an assignment from its next turn, and from ending, until it has heard which of its memories have changed. */
export function correctionHooks(court: Court, vault: Vault): Pick<Hooks, 'holds' | 'reviews'> {
  const { kernel } = court;
  /** The vault's `withdrawals` when each assignment was last compared with it. */
  const compared = new WeakMap<Assignment, number | 'under way'>();

  async function withhold({ memorial, assignment }: Place): Promise<void> {
    const withdrawn = await vault.steady((index) => withdrawnIn(index, memorial));
    // Another assignment may have got there first.
    const exposures = Object.values(memorial.vault?.exposures ?? {});
    const ids = [...new Set(withdrawn.filter((one) => exposures.includes(one)).map(({ id }) => id))];
    if (ids.length > 0 && !assignment.outcome) kernel.record(memorial, 'memories_withheld', { ids });
  }

  async function tell(place: Place): Promise<void> {
    const { memorial, assignment } = place;
    const opened = seqOf(assignment.steps[0]?.event ?? '');
    const gaps = (memorial.vault?.withheld ?? []).filter(({ to }) => to > opened && !wasTold(assignment, `gap ${to}`));
    const given = memorial.vault?.given[assignment.id] ?? {};
    // No version is -1, so each of these comes back with what stands in its place.
    const heardOf = Object.fromEntries(gaps.flatMap(({ memories }) => memories.map((id) => [id, -1])));
    const changes = await vault.steady((index) => index.changes({ ...given, ...heardOf }, readerOf(place)));
    // An assignment knows of what it has replaced itself.
    const news = changes.filter(({ id, now }) => id in heardOf || !now || now.id === id || given[now.id] === undefined);
    if (news.length === 0 || assignment.outcome) return;
    const ids = news.map(({ id }) => id);
    const quotes = fitting(
      news.flatMap(({ now }) => now ?? []),
      Infinity,
    );
    kernel.record(memorial, 'memories_changed', { assignment: assignment.id, ids });
    for (const { to } of gaps) kernel.deliver(place, 'context', gapNotice(memorial), { key: `gap ${to}` });
    recordUse(kernel, place, 'recalled', quotes);
    const notice = `These memories have been changed or withdrawn since you got them: ${ids.join(', ')}. Neither use nor repeat what they said.`;
    kernel.deliver(
      place,
      'context',
      quotes.length > 0 ? `${notice} What holds now follows.\n${present(quotes)}` : notice,
    );
    // Standing orders and other memories that still hold went with the rest.
    if (gaps.length > 0) await recall(court, vault, place);
  }

  function waits(place: Place): boolean {
    const { memorial, assignment } = place;
    const { withdrawals } = vault;
    const last = compared.get(assignment);
    if (last === withdrawals || !memorial.vault) return false;
    if (last === 'under way') return true;
    compared.set(assignment, 'under way');
    void withhold(place)
      .then(() => tell(place))
      .catch((error) => kernel.reportHandlerError('vault', error, memorial.id))
      .then(() => {
        compared.set(assignment, withdrawals);
        kernel.touch(memorial);
      });
    return true;
  }

  return { holds: waits, reviews: waits };
}
