import type { Payload } from '../../shared/events/index.ts';
import { CourtError } from '../errors.ts';
import { chainHash, digestOf, eventId, FIRST_HASH, type Row } from './chain.ts';
import { explainStorageError, openDatabase } from './database.ts';

export type Verdict = { ok: true; events: number; hash: string } | { ok: false; seq: number; message: string };

type SealedRow = Row & { digest: string | null; hash: string };

function broken(seq: number, cause: string): Verdict {
  return { ok: false, seq, message: `Event ${eventId(seq)} (seq ${seq}) ${cause}.` };
}

function check(rows: Iterable<SealedRow>, expectedLast: number): Verdict {
  let hash = FIRST_HASH;
  let seq = 0;
  // Events whose payload is not the original, until a later event accounts for that.
  const altered = new Map<number, { edict: string | null; now: string | null }>();
  const accounted = new Map<number, string | null>();
  const erasedEdicts = new Set<string | null | undefined>();
  for (const row of rows) {
    seq += 1;
    if (row.seq !== seq) return broken(seq, 'is missing');
    const now = row.payload === null ? null : digestOf(row.payload);
    hash = chainHash(hash, row, row.digest ?? now ?? '');
    if (hash !== row.hash) return broken(seq, 'does not match its hash: it was changed after it was written');
    if (row.digest !== null) altered.set(seq, { edict: row.edict, now });
    else if (row.type === 'events_erased' || row.type === 'events_migrated') {
      const {
        edictId,
        seqs = [],
        digests = {},
        redacted = digests,
      }: Payload<'events_erased'> & Partial<Payload<'events_migrated'>> = JSON.parse(row.payload ?? '{}');
      erasedEdicts.add(edictId);
      for (const erased of seqs) accounted.set(erased, null);
      for (const [changed, digest] of Object.entries(redacted)) accounted.set(Number(changed), digest);
    }
  }
  for (const [changed, { edict, now }] of altered) {
    if (accounted.get(changed) === now || (now === null && erasedEdicts.has(edict))) continue;
    return broken(changed, 'lost its payload, and no erasure accounts for that');
  }
  return seq < expectedLast ? broken(seq + 1, 'is missing from the end') : { ok: true, events: seq, hash };
}

/** Walks the whole chain. It only reads, so the court may be running. */
export function verifyJournal(path: string): Verdict {
  const db = openDatabase(path, 'read');
  try {
    return db.transaction(() => {
      const expectedLast = db.prepare<[], number>('SELECT seq FROM head').pluck().get() ?? 0;
      const rows = db.prepare<[], SealedRow>(
        `SELECT seq, edict, type, source, parent, at, payload, nullif(lower(hex(digest)), '') AS digest,
         lower(hex(hash)) AS hash FROM events ORDER BY seq`,
      );
      return check(rows.iterate(), expectedLast);
    })();
  } catch (error) {
    throw explainStorageError(error, path);
  } finally {
    db.close();
  }
}

export function requireSoundJournal(path: string): Extract<Verdict, { ok: true }> {
  const verdict = verifyJournal(path);
  if (!verdict.ok) throw new CourtError('conflict', `The chain is broken. ${verdict.message}`);
  return verdict;
}
