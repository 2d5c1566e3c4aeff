// npm run bench -- documents: a large table and many PDFs against their targets, each on a server that has read nothing.
import { match } from 'node:assert';
import { chromium } from 'playwright';
import { chromiumOptions } from '../scripts/chromium.ts';
import { call } from '../tests/support/model-server.ts';
import { type GaugedCourt, gaugedCourt, ledger, prose } from './support/gauged-court.ts';

const RUNS = 5;

const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage();
await page.setContent(`${`<p style="break-after: page">${prose(3000)}</p>`.repeat(9)}<p>${prose(3000)}</p>`);
const pdf = await page.pdf();
await page.setContent('A unicorn');
const wanted = await page.pdf();
await browser.close();
const csv = ledger(43e6);

const query = (sql: string) => call('query_table', { sql });
/** Each step is a whole edict, with its target in milliseconds, its call and what the result must hold. */
const JOBS = [
  {
    prepare: (court: GaugedCourt) => court.write('a.csv', csv),
    steps: [
      ['First query of a 43 MB CSV', 800, query('SELECT region, sum(amount) FROM a.csv GROUP BY 1'), /Region 6,\d{9}/],
      ['A later one, by another column', 200, query('SELECT day, avg(amount) FROM a.csv GROUP BY 1'), /01-28,\d{4}/],
      ['The first that needs every row', undefined, query("SELECT * FROM a.csv WHERE item LIKE '% 7'"), /7,7\.25/],
      ['A later one of that kind', 200, query("SELECT * FROM a.csv WHERE item LIKE '% 8'"), /8,8\.25/],
    ],
  },
  {
    prepare(court: GaugedCourt) {
      // A comment at its end makes each a file of its own.
      for (let index = 0; index < 200; index += 1)
        court.write(`${index}.pdf`, Buffer.concat([pdf, Buffer.from(`\n%${index}`)]));
      court.write('z.pdf', wanted);
    },
    steps: [
      [
        'First search of 200 PDFs of 10 pages',
        3000,
        call('search_files', { query: 'unicorn' }),
        /^z\.pdf:2: A unicorn$/,
      ],
    ],
  },
] as const;

const rows: Record<string, object> = {};
for (const { prepare, steps } of JOBS) {
  const times: number[][] = steps.map(() => []);
  for (let run = 0; run < RUNS; run += 1) {
    const court = await gaugedCourt();
    try {
      await court.attend('Warm up');
      prepare(court);
      for (const [index, [, , toolCall, expected]] of steps.entries()) {
        const started = performance.now();
        match((await court.perform(toolCall)).output, expected);
        times[index].push(Math.round(performance.now() - started));
      }
    } finally {
      await court.close();
    }
  }
  for (const [index, [name, target]] of steps.entries()) {
    const sorted = times[index].sort((a, b) => a - b);
    const median = sorted[RUNS >> 1];
    rows[name] = { median, least: sorted[0], most: sorted.at(-1), ...(target && { target, met: median <= target }) };
  }
}
console.table(rows);
