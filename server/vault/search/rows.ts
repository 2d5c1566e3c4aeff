import { hash } from 'node:crypto';
import type { Memory } from '../../../shared/events/vault.ts';
import { whenTrue } from '../../../shared/vault.ts';
import type { Filing } from './catalogue.ts';
import { plainForm } from './terms.ts';

export interface Row extends Omit<Filing, 'hidden'> {
  seq: number;
  always: number;
  retired: number;
  supersedes: string | null;
  fingerprint: Buffer | null;
  text: string;
  /** JSON of the fields that no query asks about. */
  rest: string;
}

/** A memory with the events that hold it: `key` is the `seq` of its first version, `seq` that of the present one. */
export interface Stored {
  memory: Memory;
  key: number;
  seq: number;
}

export type Statement = Pick<Memory, 'text' | 'category' | 'official' | 'workspace' | 'source'>;

/** Equal for two memories that say the same to the same readers. Passages have none: a source may repeat itself. */
export function fingerprintOf({ text, category, official, workspace, source }: Statement): Buffer | null {
  if (source !== undefined) return null;
  return hash('sha256', JSON.stringify([plainForm(text), category, official, workspace]), 'buffer').subarray(0, 16);
}

export function toRow({ memory, key, seq }: Stored): Row {
  const { id, text, category, author, official, workspace, source, always, retired, supersedes, drewOn, ...rest } =
    memory;
  return {
    key,
    id,
    seq,
    category,
    author,
    official: official ?? null,
    workspace: workspace ?? null,
    source: source ?? null,
    always: always ? 1 : 0,
    retired: retired ? 1 : 0,
    supersedes: supersedes ?? null,
    fingerprint: fingerprintOf(memory),
    batch: memory.batch ?? null,
    day: whenTrue(memory),
    editedAt: memory.editedAt ?? 0,
    drewOn: drewOn ? JSON.stringify(drewOn) : null,
    text,
    rest: JSON.stringify(rest),
  };
}

export function fromRow(row: Row): Stored {
  const { key, seq, id, text, category, author } = row;
  const memory: Memory = {
    id,
    text,
    category,
    author,
    official: row.official ?? undefined,
    workspace: row.workspace ?? undefined,
    source: row.source ?? undefined,
    always: row.always === 1 || undefined,
    retired: row.retired === 1 || undefined,
    supersedes: row.supersedes ?? undefined,
    drewOn: row.drewOn ? JSON.parse(row.drewOn) : undefined,
    ...JSON.parse(row.rest),
  };
  return { memory, key, seq };
}

/** A passage is also about the headings it stands under. */
export function searchedText(row: Row): string {
  const { place, numbered } = fromRow(row).memory;
  return place === undefined || numbered ? row.text : `${place}\n${row.text}`;
}
