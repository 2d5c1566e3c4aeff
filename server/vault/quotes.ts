import { hash } from 'node:crypto';
import type { CourtEvent, Payload } from '../../shared/events/index.ts';
import type { Memory } from '../../shared/events/vault.ts';
import type { Handle } from '../kernel/handle.ts';
import type { CallPlace, Place } from '../kernel/ports.ts';

type Quote = Payload<'memories_used'>['memories'][number];

export function quotesIn(events: CourtEvent[]): Quote[] {
  return events.flatMap((event) => {
    if (event.type === 'history_inherited') return quotesIn(event.payload.events as CourtEvent[]);
    return event.type === 'memories_used' ? event.payload.memories : [];
  });
}

/** Stands for all versions of a document. It outlives the document, so it does not spell out the name. */
export function documentKey(source: string, official: string | undefined): string {
  return hash('sha256', JSON.stringify([source, official])).slice(0, 24);
}

function quoteOf({ id, text, editedAt, source, official, author, always }: Memory): Quote {
  const vouched = always || (author === 'emperor' && source === undefined);
  return { id, text, editedAt, document: source && documentKey(source, official), foreign: !vouched || undefined };
}

function record(
  kernel: Handle,
  place: Place | CallPlace,
  use: Payload<'memories_used'>['use'],
  memories: Quote[],
): void {
  const { memorial, assignment } = place;
  const call = 'call' in place ? place.call.id : undefined;
  noteQuotes(kernel, kernel.record(memorial, 'memories_used', { assignment: assignment.id, call, use, memories }));
}

/** Shows the memories in the decision tree, and notes that the memorial now holds their text. */
export function recordUse(kernel: Handle, place: Place | CallPlace, use: 'recalled' | 'found', quotes: Memory[]): void {
  if (quotes.length > 0 && !place.assignment.outcome) record(kernel, place, use, quotes.map(quoteOf));
}

export function recordSaving(kernel: Handle, place: Place | CallPlace, saved: Quote): void {
  record(kernel, place, 'saved', [saved]);
}

export function noteQuotes(kernel: Handle, event: CourtEvent): void {
  const ids = [...new Set(quotesIn([event]).flatMap(({ id, document }) => (document ? [id, document] : id)))];
  if (event.edictId && ids.length > 0) kernel.record(null, 'memories_quoted', { edictId: event.edictId, ids });
}
