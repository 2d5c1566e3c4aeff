import type { CourtEvent, Payload } from '../../shared/events/index.ts';
import type { Memory } from '../../shared/events/vault.ts';
import type { Handle } from '../kernel/handle.ts';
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
  kernel: Handle,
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

export function noteQuotes(kernel: Handle, event: CourtEvent): void {
  const ids = quotesIn([event]).map(({ id }) => id);
  if (event.edictId && ids.length > 0) kernel.record(null, 'memories_quoted', { edictId: event.edictId, ids });
}

/** Every wording of these memories that a memorial quotes. */
export function wordingsIn(events: CourtEvent[], memories: Map<string, string>): string[] {
  const texts = quotesIn(events).flatMap(({ id, text }) =>
    memories.has(id) ? [memories.get(id) as string, text] : [],
  );
  return [...new Set(texts)].filter((text) => Buffer.byteLength(text) >= SHORTEST_REDACTED_BYTES);
}
