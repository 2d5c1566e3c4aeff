import { referencesIn } from '../tables/references.ts';

const KINDS = ['table', 'totals', 'bar', 'line', 'pie'] as const;
const FENCE_OR_NUMBER =
  /^([ \t]*)(`{3,}|~{3,})([^`\n]*)\n([\s\S]*?)(?:^[ \t]*\2[`~]*[ \t]*$|(?![\s\S]))|(`?)\{\{\s*((?:select|with)\s[\s\S]*?)\}\}\5/gim;
const QUERY = /^[ \t]*(?:select\s|with\s+(?:recursive\s+)?\S+(?:\s*\(.*?\))?\s+as\s*\()/im;

/** A table, chart or number that a document asks for. Without a query, `text` holds its figures as a table. */
export interface Order {
  kind: (typeof KINDS)[number] | 'number';
  title?: string;
  sql?: string;
  text?: string;
}

/** An order with the rows that its query gave. */
export interface Figure extends Order {
  files: string[];
  columns: string[];
  rows: (string | number | null)[][];
}

const kindOf = (word: string | undefined): Order['kind'] | undefined =>
  KINDS.find((kind) => kind === word?.toLowerCase());

function orderOf(info: string, body: string): Order | undefined {
  const start = body.search(QUERY);
  const sql = start < 0 ? undefined : body.slice(start).trim();
  const [first = '', ...words] = `${info} ${body.slice(0, Math.max(0, start))}`.trim().split(/\s+/);
  // SQL that names no file of figures is code to be shown.
  const asksFiles = /^sql$/i.test(first) && start === 0 && referencesIn(body).references.length > 0;
  const isChart = /^chart$/i.test(first);
  const kind = asksFiles || isChart ? (kindOf(words[0]) ?? (isChart ? 'bar' : 'table')) : kindOf(first);
  if (!kind || !info.trim()) return undefined;
  const title = words.slice(!kindOf(first) && kindOf(words[0]) ? 1 : 0).join(' ');
  return { kind, title: title.replace(/^"(.*)"$/, '$1') || undefined, ...(sql ? { sql } : { text: body }) };
}

/** The number of the figure that a picture's address stands for. */
export const figureAt = (address: string): number | undefined =>
  /^figure:\d+$/.test(address) ? Number(address.slice('figure:'.length)) : undefined;

/** Takes the orders out before Markdown can read their stars and bars. Each leaves a picture `figure:N` behind. */
export function ordersIn(given: string): { markdown: string; orders: Order[] } {
  const orders: Order[] = [];
  const place = (order: Order): string => `![](figure:${orders.push(order) - 1})`;
  const markdown = given.replace(/\r\n?/g, '\n').replace(FENCE_OR_NUMBER, (whole, indent, _, info, body, __, sql) => {
    if (sql) return place({ kind: 'number', sql: sql.trim() });
    const order = orderOf(info, body);
    return order ? `\n${indent}${place(order)}\n` : whole;
  });
  return { markdown, orders };
}
