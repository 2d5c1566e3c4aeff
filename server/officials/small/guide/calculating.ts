import { posix } from 'node:path';
import { fact, inLanguage } from '../../../../shared/facts/index.ts';
import { oneLine } from '../../../../shared/summary.ts';
import { quoted } from '../../../documents/tables/references.ts';
import type { Offer } from './choosing.ts';
import { obstacleOf } from './course.ts';
import { unfounded } from './material.ts';
import { reportOn } from './reporting.ts';
import { areAlike, type Column, literal, MOST_VALUES, select, type Table, tablesFor } from './tables.ts';
import { paragraphs, type Result, type Task } from './task.ts';

const TRIES = 2;
const FENCE = '```';
const SHOWN_LENGTH = 1500;

/** A query across two tables is beyond a small model, and a report has the answer. */
const SCOPES = [
  ['What did we pay for freight in May?', 'a figure'],
  ['Did costs go up since last month?', 'a change'],
  ['How much did profit rise on the year before?', 'a change'],
  ['哪家门店卖得最多？', 'a figure'],
  ['今年比去年多卖了多少？', 'a change'],
] as const;

/** Small models write better SQL for a plain name than for a path. */
const aliasOf = ({ path }: Table): string => `t_${posix.parse(path).name.replace(/[^\p{L}\p{N}]+/gu, '_')}`;

function describe({ name, isNumber, values }: Column): string {
  const isMany = values.length > MOST_VALUES;
  const shown = values.slice(0, isMany ? 3 : MOST_VALUES).map((value) => literal(oneLine(value, 40)));
  return `${quoted(name)} ${isNumber ? 'REAL' : `TEXT -- ${isMany ? 'such as ' : ''}${shown.join(', ')}`}`;
}

const schemaOf = (table: Table): string =>
  `CREATE TABLE ${aliasOf(table)} (\n${table.columns.map((column) => `  ${describe(column)}\n`).join('')});`;

/** The model writes the query, and then only puts its result into words. */
export async function calculate(task: Task, subjects: string[], offer: Offer): Promise<Result> {
  const { course, asked } = task;
  const tables = await tablesFor(task, subjects, offer);
  const isSeries = tables.length > 1 && areAlike(tables);
  if (isSeries && (await course.label('question by what it asks for', SCOPES, task.request)) === 'a change')
    return { said: (await reportOn(task, tables, false)).markdown };
  const aliases = tables.map((table) => `${aliasOf(table)} AS (SELECT * FROM ${literal(table.path)})`).join(', ');
  let question = paragraphs(
    ...tables.map(schemaOf),
    `Question: ${asked}`,
    'Write one SQLite query that answers it. If it asks how much or how many, add the rows up.',
  );
  for (let tries = 1; ; tries += 1) {
    const rest = await course.ask({ text: question, opening: `${FENCE}sql\nSELECT`, until: [';', FENCE] });
    const sql = `WITH ${aliases}\nSELECT ${rest}`;
    const call = course.try('query_table', { sql });
    const hasRows = async (): Promise<boolean> => (await select(task, sql)).rows.flat().some((value) => value !== null);
    if (call.outcome === 'ok' && (await course.once(hasRows))) return tell(task, rest, call.output ?? '');
    if (tries === TRIES && call.outcome !== 'ok') throw obstacleOf(call);
    if (tries === TRIES) return { said: '', left: fact('guideNotFound') };
    const fault = call.outcome === 'ok' ? 'It finds no rows.' : call.output?.split('\n')[0];
    question = paragraphs(question, `This one is wrong: SELECT ${rest}\n${fault}`);
  }
}

async function tell({ course, asked, language }: Task, query: string, rows: string): Promise<Result> {
  const shown = rows.slice(0, SHOWN_LENGTH);
  const text = paragraphs(
    `Query: SELECT ${query}`,
    `Result:\n${shown}`,
    asked,
    language === 'en'
      ? 'Answer in one sentence, with the figures exactly as in the result, and no currency.'
      : '用一句话回答，数字照抄查询结果，数字后面不加货币单位。',
  );
  const words = await course.ask({ text });
  const isSound = shown === rows && unfounded(words, text).length === 0;
  const indented = (block: string): string => block.replace(/^/gm, '    ');
  const working = inLanguage(fact('guideQueried'), language);
  return { said: paragraphs(isSound ? words : indented(rows), working, indented(`SELECT ${query}`)) };
}
