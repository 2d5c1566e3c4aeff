import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CourtEvent, Payload } from '../../shared/events/index.ts';
import type { Memory } from '../../shared/events/vault.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { CallPlace, Place } from '../kernel/ports.ts';

/** A shorter text may as well be part of someone else's sentence, so memorials keep it. */
const SHORTEST_REDACTED_BYTES = 12;

type Quote = Pick<Memory, 'id' | 'text'>;

function quotesIn(events: CourtEvent[]): Quote[] {
  return events.flatMap((event) => {
    if (event.type === 'history_inherited') return quotesIn(event.payload.events as CourtEvent[]);
    return event.type === 'memories_used' ? event.payload.memories : [];
  });
}

/** Shows the memories in the decision tree, and notes that the memorial now holds their text. */
export function recordUse(
  kernel: Kernel,
  place: Place | CallPlace,
  use: Payload<'memories_used'>['use'],
  quotes: Quote[],
): void {
  const { memorial, assignment } = place;
  if (quotes.length === 0 || assignment.outcome) return;
  const call = 'call' in place ? place.call.id : undefined;
  const memories = quotes.map(({ id, text }) => ({ id, text }));
  noteQuotes(kernel, kernel.record(memorial, 'memories_used', { assignment: assignment.id, call, use, memories }));
}

export function noteQuotes(kernel: Kernel, event: CourtEvent): void {
  const ids = quotesIn([event]).map(({ id }) => id);
  if (event.edictId && ids.length > 0) kernel.record(null, 'memories_quoted', { edictId: event.edictId, ids });
}

/** Takes every wording of these memories out of the memorials that quote them. */
export async function redactQuotes(kernel: Kernel, memories: Quote[], edictIds: string[]): Promise<void> {
  const present = new Map(memories.map(({ id, text }) => [id, text]));
  for (const edictId of edictIds) {
    const events = kernel.journal.eventsOf(edictId);
    const texts = quotesIn(events).flatMap(({ id, text }) =>
      present.has(id) ? [present.get(id) as string, text] : [],
    );
    const seqs = events.map(({ seq }) => seq);
    for (const text of [...new Set(texts)].sort((a, b) => b.length - a.length)) {
      if (Buffer.byteLength(text) >= SHORTEST_REDACTED_BYTES) kernel.redact(seqs, text);
    }
    await nextTurn();
  }
}
