import { hash } from 'node:crypto';
import type { CourtEvent } from '../../shared/events/index.ts';

/** An event as it is stored. */
export interface Row {
  seq: number;
  edict: string | null;
  type: string;
  source: string;
  parent: number | null;
  at: number;
  /** Null once erased. */
  payload: string | null;
}

export const FIRST_HASH = '0'.repeat(64);

export function eventId(seq: number): string {
  return `e${seq}`;
}

/** NaN for text that is no event id. */
export function seqOf(id: string): number {
  return id.startsWith('e') ? Number(id.slice(1)) : Number.NaN;
}

export function digestOf(payload: string): string {
  return hash('sha256', payload);
}

/** The chain covers the payload's digest, not the payload, so it still holds once the text is erased. */
export function chainHash(previous: string, row: Row, digest: string): string {
  return hash(
    'sha256',
    `${previous}${digest}${row.seq} ${row.at} ${row.parent} ${row.edict} ${row.type} ${row.source}`,
  );
}

export function eventOf(row: Row): CourtEvent {
  const { seq, edict, type, source, parent, at, payload } = row;
  return {
    seq,
    id: eventId(seq),
    edictId: edict,
    type,
    source,
    parent: parent === null ? null : eventId(parent),
    at,
    payload: JSON.parse(payload ?? 'null'),
  } as CourtEvent;
}
