import { posix } from 'node:path';
import { fact, inLanguage, type Sentence } from '../../../../shared/facts/index.ts';
import { oneLine } from '../../../../shared/summary.ts';
import { quoted } from '../../../documents/tables/references.ts';
import { ToldError } from '../../../errors.ts';
import { literal, MOST_VALUES, select, type Table } from './tables.ts';
import { paragraphs, type Task } from './task.ts';

const MOST_BREAKDOWNS = 3;

export interface Report {
  markdown: string;
  /** The main figures, for the reply. */
  headline: string;
  measure: string;
}

/** What a cell or a name holds stays text in the document. */
const plain = (text: string): string => oneLine(text).replace(/[\\`*_{}[\]<>|#~]/g, '\\$&');
const headed = (name: string): string => plain(name.replace(/^./, (first) => first.toUpperCase()));
const labelOf = ({ path }: Table): string => posix.parse(path).name;
const figure = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 2 });

/** One name's figures in each table, and how the last stands to the one before. */
function comparison(name: string, values: number[], tables: Table[]): Sentence {
  const [before, now] = [values.at(-2), values.at(-1) ?? 0];
  const [then, label] = [tables.at(-2), tables.at(-1) as Table].map((table) => table && plain(labelOf(table)));
  const stated = { name: headed(name), value: figure(now), label };
  if (before === undefined) return fact('guideFigure', stated);
  const compared = { ...stated, before: figure(before), earlier: then };
  if (before <= 0) return fact('guideFigures', compared);
  const change = `${(Math.abs(now / before - 1) * 100).toFixed(1)}%`;
  return fact(now < before ? 'guideFell' : 'guideRose', { ...compared, change });
}

/** Columns of a few labels. To be compared, the tables must have some in common, which their months do not. */
function breakdownsOf(tables: Table[]): string[] {
  const [first, last] = [tables[0] as Table, tables.at(-1) as Table];
  return first.columns
    .filter(({ values }) => values.length > 1 && values.length <= MOST_VALUES)
    .filter(({ values }) => last.columns.some((other) => other.values.some((value) => values.includes(value))))
    .map(({ name }) => name)
    .slice(0, MOST_BREAKDOWNS);
}

/** A row for each value of `by`, with the sum of `measure` in each table. */
function sumsQuery(tables: Table[], measure: string, by?: string): string {
  const label = by ? quoted(by) : literal(measure);
  const rows = tables.map(
    ({ path }, at) => `SELECT ${at} AS t, ${label} AS k, ${quoted(measure)} AS n FROM ${literal(path)}`,
  );
  const sums = tables.map((table, at) => `total(n * (t = ${at})) AS ${quoted(oneLine(labelOf(table)))}`);
  return `SELECT k AS ${quoted(by ?? ' ')}, ${sums.join(', ')} FROM (${rows.join(' UNION ALL ')}) GROUP BY 1 ORDER BY ${sums.length + 1} DESC LIMIT 50`;
}

/**
 * Totals and breakdowns of one column, over tables that are alike. The model chooses the column. The words are the
 * court's, since a small model puts figures under the wrong year, and makes up years for a title.
 */
export async function reportOn(task: Task, tables: Table[], hasCharts: boolean): Promise<Report> {
  const { course, asked, language } = task;
  const { columns } = tables[0] as Table;
  const numbers = columns.filter(({ isNumber }) => isNumber).map(({ name }) => name);
  if (numbers.length === 0) throw new ToldError(fact('guideNoNumbers', { path: tables[0]?.path }));
  const text = `A table has the columns: ${columns.map(({ name }) => `\`${name}\``).join(', ')}.\n\nRequest: ${asked}`;
  const measure = await course.choose({
    text: `${text}\n\nWhich column of numbers is the request about?`,
    opening: 'The column to add up is `',
    choices: numbers,
  });
  const title = inLanguage(
    fact('guideReport', { name: headed(measure), labels: tables.map(labelOf).map(plain) }),
    language,
  );
  const sentencesOf = async (by?: string): Promise<string[]> => {
    const { rows } = await select(task, sumsQuery(tables, measure, by));
    return rows.map(([name, ...values]) =>
      inLanguage(comparison(String(name ?? ''), values as number[], tables), language),
    );
  };
  const headline = (await course.once(() => sentencesOf())).join(' ');
  const sections = [`# ${title}`, headline];
  for (const by of breakdownsOf(tables)) {
    const heading = inLanguage(fact('guideBy', { name: plain(by) }), language);
    const points = (await course.once(() => sentencesOf(by))).map((sentence) => `- ${sentence}`).join('\n');
    const chart = `\`\`\`bar ${oneLine(measure).replaceAll('`', '')}\n${sumsQuery(tables, measure, by)}\n\`\`\``;
    sections.push(paragraphs(`## ${heading}`, points, hasCharts && chart));
  }
  return { markdown: `${paragraphs(...sections)}\n`, headline, measure };
}
