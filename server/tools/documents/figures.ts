import type { ShownFigure } from '../../../shared/files.ts';
import type { Figure, Order } from '../../documents/making/figures.ts';
import type { Showing } from '../../documents/making/make.ts';
import { askTables } from '../../documents/tables/ask.ts';
import type { Reading } from '../../documents/tables/columns.ts';
import { rowsBehind } from '../../documents/tables/drawn-from.ts';
import { csvOf } from '../../documents/tables/grid.ts';
import { messageOf } from '../../errors.ts';
import type { Bounds } from '../../workspace/paths.ts';
import { queryOf } from '../files/query.tool.ts';

const KEPT_ROWS = 50;
const REPORTED_ROWS = 8;

export type Answered = Figure & { notes: string[] };

export interface Asking {
  bounds: Bounds;
  reading: Reading;
  maxRows: number;
}

/** A figure is never left blank or cut short: the document is not made. */
export async function answered(order: Order, { bounds, reading, maxRows }: Asking): Promise<Answered> {
  if (!order.sql) return { ...order, files: [], columns: [], rows: [], notes: [] };
  try {
    const query = await queryOf(bounds, order.sql);
    const { columns, rows, isCut, notes } = await askTables('select', { ...query, ...reading, maxRows });
    if (isCut) throw new Error(`It gives more than ${maxRows} rows. Group or LIMIT them.`);
    if (rows.every((row) => row.every((value) => value === null))) {
      throw new Error(['It gives no rows, or only NULL. Check its WHERE against the data.', ...notes].join('\n'));
    }
    if (order.kind === 'number' && rows.length * columns.length > 1) {
      throw new Error(
        `Within {{ }} it must give one value, but gives ${rows.length} rows of ${columns.length}. Use a table block.`,
      );
    }
    const plain = (value: unknown): string | number | null => {
      if (typeof value === 'bigint') return Math.abs(Number(value)) < 1e15 ? Number(value) : String(value);
      return value === null || Number.isFinite(value) ? (value as number | null) : String(value);
    };
    return {
      ...order,
      files: query.sources.map(({ table }) => table),
      columns,
      rows: rows.map((row) => row.map(plain)),
      notes,
    };
  } catch (error) {
    throw new Error(`Nothing was written, because of this query: ${order.sql}\n${messageOf(error)}`);
  }
}

/** What the page shows when the figure is clicked. */
export async function traced(
  figure: Answered,
  showing: Showing,
  { bounds, reading }: Asking,
  signal: AbortSignal,
): Promise<ShownFigure> {
  const { sql, files, notes } = figure;
  const behind = sql && rowsBehind(sql, KEPT_ROWS);
  // Its WHERE may use a name that only its own SELECT gives.
  const found = behind
    ? await askTables('select', { ...(await queryOf(bounds, behind)), ...reading }, signal).catch(() => undefined)
    : undefined;
  const drawnFrom = found && {
    columns: found.columns.slice(1),
    rows: found.rows.map((row) => row.slice(1).map((value) => String(value ?? ''))),
    rowCount: Number(found.rows[0]?.[0] ?? 0),
  };
  return { ...showing, sql, files, notes, drawnFrom };
}

/** The official has not seen these figures yet, and must be able to check its words against them. */
export function figuresText(figures: ShownFigure[]): string[] {
  const queried = figures.filter(({ sql }) => sql);
  const numbers = queried.flatMap(({ kind, rows }) => (kind === 'number' ? (rows[0] ?? []) : []));
  const grids = queried.flatMap(({ kind, columns, rows, rowCount }) => {
    const more = rowCount > REPORTED_ROWS ? `\n[${rowCount - REPORTED_ROWS} more rows]` : '';
    return kind === 'number' ? [] : csvOf([columns, ...rows.slice(0, REPORTED_ROWS)]) + more;
  });
  return [
    ...(numbers.length > 0 ? [`Numbers: ${numbers.join('; ')}`] : []),
    ...new Set([...grids, ...queried.flatMap(({ notes }) => notes)]),
  ];
}

/** Of the part of a call's result that keeps a document's figures with their sources. */
export const sourcesName = (path: string): string => `${path}.sources.json`;
