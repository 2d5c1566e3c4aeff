import type Database from 'better-sqlite3';
import type { Shape } from '../../shared/answers/index.ts';
import type { ArchiveQuery } from '../../shared/commands.ts';
import { inEnglish } from '../../shared/facts/index.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { type Summary, summarise } from '../../shared/summary.ts';
import type { Usage } from '../../shared/usage.ts';
import type { ArchivePage } from '../../shared/wire.ts';
import { explained, explainStorageError } from './database.ts';

/** How much of each edict and reply the archive's search sees. */
const SEARCHED_LENGTH = 4000;

/** Lines that 0.2.0 wrote name no workspace. The first event of a memorial always does. */
const WORKSPACE = `coalesce(summary ->> 'workspace', (SELECT payload ->> 'workspace' FROM events WHERE events.seq = memorials.seq))`;

export interface Spender {
  id: string;
  title: string;
  spending: Record<string, Usage>;
}

function searchForm(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

function wordsOf(memorial: Memorial): string {
  const remarks = memorial.conversation.filter(({ kind }) => kind === 'edict' || kind === 'reply');
  const texts = [
    ...remarks.map(({ text }) => inEnglish(text).slice(0, SEARCHED_LENGTH)),
    ...memorial.files.map(({ path }) => path),
    ...(memorial.edict.attachments ?? []),
  ];
  return searchForm(texts.join('\n'));
}

/** One line for each memorial, so that listing them never folds the journal. */
export class Archive {
  private readonly upsert: Database.Statement;

  constructor(private readonly db: Database.Database) {
    this.upsert = db.prepare(
      `INSERT INTO memorials VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (seq) DO UPDATE SET status = excluded.status,
       updated = excluded.updated, summary = excluded.summary, spending = excluded.spending, words = excluded.words`,
    );
  }

  put(memorial: Memorial): void {
    const { firstSeq, id, status, updatedAt, spending } = memorial;
    const summary = JSON.stringify(summarise(memorial));
    this.upsert.run(firstSeq, id, status, updatedAt, summary, JSON.stringify(spending), wordsOf(memorial));
  }

  remove(id: string): void {
    this.db.prepare('DELETE FROM memorials WHERE id = ?').run(id);
  }

  liveIds(): string[] {
    const select = this.db.prepare<[], string>(
      "SELECT id FROM memorials INDEXED BY memorials_by_status WHERE status IN ('pending', 'in_progress', 'paused') ORDER BY seq",
    );
    return explained(this.db, () => select.pluck().all());
  }

  /** Newest first. Every word of `q` must occur. */
  page({ q, status, official, workspace, before, limit }: ArchiveQuery): ArchivePage {
    const filters: [string, string | number][] = [['seq < ?', before ?? Number.MAX_SAFE_INTEGER]];
    if (status) filters.push(['status = ?', status]);
    if (workspace) filters.push([`${WORKSPACE} = ?`, workspace]);
    for (const word of searchForm(q ?? '').match(/\S+/g) ?? []) filters.push(['instr(words, ?)', word]);
    if (official) filters.push(["? IN (SELECT value FROM json_each(summary, '$.officials'))", official]);
    const condition = `${filters.map(([sql]) => sql).join(' AND ')} ORDER BY seq DESC LIMIT ?`;
    const found = this.summaries(condition, ...filters.map(([, value]) => value), limit + 1);
    const summaries = found.slice(0, limit);
    return { summaries, next: found.length > limit ? (summaries.at(-1)?.seq ?? null) : null };
  }

  /** An undo or a note also updates a memorial, so the time of its end is that of its event. */
  endedSince(time: number, limit: number): Pick<Shape<'Endings'>, 'ended' | 'more'> {
    const select = this.db.prepare<{ time: number; limit: number }, { summary: string; ending: string; total: number }>(
      `SELECT summary, count(*) OVER () AS total, json_patch('{}', json_object(
         'workspace', issued.payload ->> 'workspace', 'channel', issued.payload ->> 'channel',
         'endedAt', ended.at, 'issues', json(coalesce(ended.payload -> 'issues', '[]')))) AS ending
       FROM memorials CROSS JOIN events issued ON issued.seq = memorials.seq CROSS JOIN events ended ON ended.seq =
         (SELECT max(seq) FROM events WHERE edict = memorials.id AND type = 'edict_finished')
       WHERE updated > @time AND ended.at > @time AND status NOT IN ('pending', 'in_progress', 'paused')
       ORDER BY status IN ('completed', 'cancelled'), ended.seq DESC LIMIT @limit`,
    );
    const rows = explained(this.db, () => select.all({ time, limit }));
    const ended = rows.map(({ summary, ending }) => ({ ...JSON.parse(summary), ...JSON.parse(ending) }));
    return { ended, more: (rows[0]?.total ?? 0) - rows.length };
  }

  /** The ids of some completed memorials that changed files, the one that ended last first. */
  delivering(limit: number): string[] {
    const select = this.db.prepare<[number], string>(
      `SELECT id FROM (SELECT id FROM memorials WHERE status IN ('completed', 'completed_with_issues')
         AND summary ->> 'fileCount' > 0 ORDER BY updated DESC LIMIT ?) AS lately
       ORDER BY (SELECT max(seq) FROM events WHERE edict = lately.id AND type = 'edict_finished') DESC`,
    );
    return explained(this.db, () => select.pluck().all(limit));
  }

  /** Each workspace with the time of its latest edict, the latest first. */
  workspaces(): Map<string, number> {
    const select = this.db.prepare<[], [string, number]>(
      `SELECT ${WORKSPACE}, max(summary ->> 'issuedAt') FROM memorials GROUP BY 1 ORDER BY 2 DESC`,
    );
    return new Map(explained(this.db, () => select.raw().all()));
  }

  /** The `seq` and id of each memorial of a workspace that may have changed this file. */
  naming(workspace: string, path: string, before = Number.MAX_SAFE_INTEGER): [number, string][] {
    const select = this.db.prepare<[number, string, string], [number, string]>(
      `SELECT seq, id FROM memorials WHERE seq < ? AND instr(words || char(10), ?) AND ${WORKSPACE} = ?`,
    );
    return explained(this.db, () => select.raw().all(before, searchForm(`\n${path}\n`), workspace));
  }

  summariesOf(ids: string[]): Summary[] {
    return this.summaries('id IN (SELECT value FROM json_each(?)) ORDER BY seq DESC', JSON.stringify(ids));
  }

  /** The memorials that were forked from this one, or from those. */
  forksOf(id: string): Summary[] {
    return this.summaries(
      "(SELECT payload ->> '$.origin.edictId' FROM events WHERE events.seq = memorials.seq) = ?",
      id,
    ).flatMap((fork) => [fork, ...this.forksOf(fork.id)]);
  }

  /** The newest memorials whose edicts and replies hold at least `enough` of these words. */
  mentioning(words: string[], enough: number, limit: number): Summary[] {
    return this.summaries(
      '(SELECT count(*) FROM json_each(?) WHERE instr(words, value)) >= ? ORDER BY seq DESC LIMIT ?',
      JSON.stringify(words.map(searchForm)),
      enough,
      limit,
    );
  }

  *spendersSince(time: number): Generator<Spender> {
    const rows = this.db.prepare<[number], { id: string; title: string; spending: string }>(
      "SELECT id, summary ->> 'title' AS title, spending FROM memorials WHERE updated >= ?",
    );
    try {
      for (const row of rows.iterate(time)) yield { ...row, spending: JSON.parse(row.spending) };
    } catch (error) {
      throw explainStorageError(error, this.db.name);
    }
  }

  private summaries(condition: string, ...values: (string | number)[]): Summary[] {
    const select = this.db
      .prepare<unknown[], string>(
        `SELECT json_set(summary, '$.workspace', ${WORKSPACE}) FROM memorials WHERE ${condition}`,
      )
      .pluck();
    return explained(this.db, () => select.all(...values).map((text): Summary => JSON.parse(text)));
  }
}
