import { isLive, type Memorial } from '../../shared/memorial.ts';
import { CourtError } from '../errors.ts';
import { digestOf, eventId } from '../journal/chain.ts';
import type { Kernel } from './kernel.ts';

const ERASED = '[erased]';
/** Fields that hold words. The others hold ids and kinds, which the fold needs as they are. */
const WORDS = new Set([
  'text',
  'thinking',
  'summary',
  'output',
  'brief',
  'reply',
  'question',
  'answer',
  'args',
  'editedArgs',
  'carry',
]);

function scrub(value: unknown, text: string, inWords = false): unknown {
  if (typeof value === 'string') return inWords ? value.replaceAll(text, ERASED) : value;
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Record<string, unknown>;
  for (const key of Object.keys(fields)) fields[key] = scrub(fields[key], text, inWords || WORDS.has(key));
  return value;
}

/** Removes whole payloads of court events from the database files. */
export function eraseEvents(kernel: Kernel, seqs: number[]): void {
  const payloads = new Map(seqs.map((seq) => [seq, null]));
  kernel.writer.commitErasure(
    () => kernel.record(null, 'events_erased', { seqs }, { source: 'emperor' }),
    { payloads },
    [],
  );
}

/** Takes one text out of the given events, and leaves the rest of each, so that their memorials still fold. */
export function redactEvents(kernel: Kernel, seqs: number[], text: string): void {
  kernel.writer.flush();
  const payloads = new Map<number, string>();
  const edictIds = new Set<string>();
  for (const seq of seqs) {
    const event = kernel.journal.event(eventId(seq));
    if (!event) continue;
    const before = JSON.stringify(event.payload);
    const after = JSON.stringify(scrub(event.payload, text));
    if (after === before) continue;
    payloads.set(seq, after);
    if (event.edictId) edictIds.add(event.edictId);
  }
  if (payloads.size === 0) return;

  const memorials = [...edictIds].flatMap((id) => kernel.memorial(id) ?? []);
  for (const memorial of memorials) {
    scrub(memorial, text);
    for (const assignment of Object.values(memorial.assignments)) kernel.desks.get(assignment)?.forgetContext();
  }
  const redacted = Object.fromEntries([...payloads].map(([seq, payload]) => [seq, digestOf(payload)]));
  const account = (): unknown =>
    kernel.record(null, 'events_erased', { redacted, redactedIn: [...edictIds] }, { source: 'emperor' });
  kernel.writer.commitErasure(account, { payloads }, memorials);
}

export function eraseMemorial(kernel: Kernel, { id, status }: Memorial): void {
  if (isLive(status)) throw new CourtError('conflict', 'This edict is not finished. Cancel it before you delete it.');
  kernel.writer.commitErasure(
    () => kernel.record(null, 'events_erased', { edictId: id }, { source: 'emperor' }),
    { edictId: id },
    [],
  );
  kernel.recent.delete(id);
}
