import type { Assignment } from '../../shared/memorial.ts';
import type { Handle } from '../kernel/handle.ts';
import type { Hooks, Place } from '../kernel/ports.ts';
import { recordUse } from './quotes.ts';
import { fitting, present, readerOf } from './recall.ts';
import type { Vault } from './vault.ts';

/** Keeps an assignment from its next turn, and from ending, until it has heard which of its memories have changed. */
export function correctionHooks(kernel: Handle, vault: Vault): Pick<Hooks, 'holds' | 'reviews'> {
  /** The vault's `withdrawals` when each assignment was last compared with it. */
  const compared = new WeakMap<Assignment, number | 'under way'>();

  async function tell(place: Place): Promise<void> {
    const { memorial, assignment } = place;
    const given = memorial.vault?.given[assignment.id] ?? {};
    const changes = await vault.steady((index) => index.changes(given, readerOf(place)));
    // An assignment knows of what it has replaced itself.
    const news = changes.filter(({ id, now }) => !now || now.id === id || given[now.id] === undefined);
    if (news.length === 0 || assignment.outcome) return;
    const ids = news.map(({ id }) => id);
    const quotes = fitting(
      news.flatMap(({ now }) => now ?? []),
      Infinity,
    );
    kernel.record(memorial, 'memories_changed', { assignment: assignment.id, ids });
    recordUse(kernel, place, 'recalled', quotes);
    const notice = `These memories have been changed or withdrawn since you got them: ${ids.join(', ')}. Neither use nor repeat what they said.`;
    kernel.deliver(
      place,
      'context',
      quotes.length > 0 ? `${notice} What holds now follows.\n${present(quotes)}` : notice,
    );
  }

  function waits(place: Place): boolean {
    const { memorial, assignment } = place;
    const { withdrawals } = vault;
    const last = compared.get(assignment);
    if (last === withdrawals || !memorial.vault?.given[assignment.id]) return false;
    if (last === 'under way') return true;
    compared.set(assignment, 'under way');
    void tell(place)
      .catch((error) => kernel.reportHandlerError('vault', error, memorial.id))
      .then(() => {
        compared.set(assignment, withdrawals);
        kernel.touch(memorial);
      });
    return true;
  }

  return { holds: waits, reviews: waits };
}
