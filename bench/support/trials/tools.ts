import { readFileSync } from 'node:fs';
import { call } from '../../../tests/support/model-server.ts';
import { ledger, prose, times } from '../gauged-court.ts';
import {
  countOf,
  KB,
  lastLine,
  MB,
  plateau,
  requireAll,
  requireWhole,
  resultOf,
  seconds,
  serve,
  set,
  type TrialCourt,
  type Trials,
  trial,
  work,
  xs,
} from './trial.ts';

const query = (sql: string) => call('query_table', { sql });
export const run = (command: string) => call('run_command', { command });
const print = (length: number) => run(`head -c ${length} /dev/zero | tr '\\0' x`);
const counting = (rows: number): string =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rows}) SELECT 'row ' || i FROM n`;
const lines = (bytes: number): string => 'One line\n'.repeat(bytes / 8).slice(0, bytes);

/** The court fetches from a server of the trial's own. */
export async function fetchFrom(court: TrialCourt, { redirects = 0, bytes = KB, after = 0 }): Promise<unknown> {
  const host = await serve(court, async ({ url }, response) => {
    const hop = Number(url?.slice(1));
    await seconds(after);
    if (hop < redirects) response.writeHead(302, { location: `/${hop + 1}` }).end();
    else response.writeHead(200, { 'content-type': 'text/plain' }).end(prose(bytes));
  });
  await set(court, ['fetch', 'allowPrivate'], [host]);
  return court.perform(call('fetch_url', { url: `http://${host}/0` }));
}

/** Searches `files` files for a word, and must find it `matches` times. */
async function search(court: TrialCourt, files: number, content: string, matches = files): Promise<void> {
  for (let index = 0; index < files; index += 1) court.write(`${index}.txt`, content);
  const result = await resultOf(court, call('search_files', { query: 'unicorn' }));
  requireAll(countOf(result, /unicorn/g), matches, lastLine(result));
}

export const TOOLS: Trials = {
  'A file that is read': trial(/larger than 50 MB/, (court, n) => {
    const files = { 'lines.txt': lines(n), 'line.txt': xs(n), 'headings.md': '# A\n'.repeat(n / 4).padEnd(n) };
    for (const [path, content] of Object.entries(files)) court.write(path, content);
    return court.perform(Object.keys(files).map((path) => call('read_file', { path })));
  }),
  'A file that is changed': trial(/larger than 50 MB/, async (court, n) => {
    court.write('a.txt', `${lines(n - 6)}\nDraft`);
    const edit = (old: string, all = false) =>
      court.perform(call('edit_file', { path: 'a.txt', old, new: 'Final', all }));
    // An edit that misses looks for the nearest passage.
    const miss = await edit('Dra ft').catch(String);
    if (!/is not in/.test(miss)) throw new Error(miss);
    const { id } = await edit('Draft');
    const { diff } = await court.get(`/api/edicts/${id}/files/diff?path=a.txt`);
    if (!diff.includes('\n+Final')) throw new Error(diff);
    await edit('One line', true);
  }),
  'Changed text shown as a diff': trial(/No diff/, async (court, n) => {
    court.write('source', '\n'.repeat(n));
    const { id } = await court.perform(run('cp source a.txt'));
    const { diff, added } = await court.get(`/api/edicts/${id}/files/diff?path=a.txt`);
    requireAll(added, n, diff === null ? 'No diff' : '');
  }),
  'A table that is queried': trial(/larger than 50 MB/, (court, n) => {
    court.write('a.csv', ledger(n).padEnd(n));
    return court.perform(query("SELECT sum(amount) FROM 'a.csv'"));
  }),
  'A result': trial(/Not whole. \[\d+ bytes cut/, async (court, n) =>
    requireWhole(await resultOf(court, print(n)), xs(n), /\[.*\]/),
  ),
  'A listing': trial(/300 of 301. \[Only the first/, async (court, n) => {
    for (let index = 0; index < n; index += 1) court.write(`${index}.txt`, '');
    const result = await resultOf(court, call('list_files'));
    requireAll(countOf(result, /\.txt/g), n, lastLine(result));
  }),
  'Matches of a search': trial(/100 of 101. \[There may be more/, (court, n) => search(court, n, 'unicorn')),
  'Matches in one file': trial(/20 of 21. \[More in/, (court, n) => search(court, 1, 'unicorn\n'.repeat(n), n)),
  'A query': trial(/too long/, (court, n) => court.perform(query('SELECT 1'.padEnd(n)))),
  'Tables in a query': trial(/at most 40/, (court, n) => {
    for (let index = 0; index < n; index += 1) court.write(`${index}.csv`, ledger(KB));
    return court.perform(query(times(n, (index) => `SELECT * FROM '${index}.csv'`).join(' UNION ')));
  }),
  'Those tables together': trial(/at most 200 MB in all/, (court, n) => {
    const part = Math.floor(n / 5);
    for (let index = 0; index < 5; index += 1)
      court.write(`${index}.csv`, ledger(part).padEnd(index ? part : n - 4 * part));
    return court.perform(query(times(5, (index) => `SELECT sum(amount) FROM '${index}.csv'`).join(' UNION ALL ')));
  }),
  "Rows of a query's result": trial(/1000 of 1001. \[Only the first/, async (court, n) => {
    const result = await resultOf(court, query(counting(n)));
    requireAll(countOf(result, /^row \d/gm), n, lastLine(result));
  }),
  'Memory for one query or document': trial(
    /2048 MB of memory/,
    (court, n) => court.perform(query(`SELECT length(max(${times(16, () => `randomblob(${n / 16})`)}))`)),
    { margin: 384 * MB },
  ),
  'Queries and documents at once': trial(/3 of 4/, async (court, n) => {
    const { pid } = court.child;
    const children = () => countOf(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'), /\d+/g);
    court.model.script = () => query(`SELECT count(*) FROM (${counting(1e12)})`);
    for (let edict = 0; edict < n; edict += 1) await court.issue('Count', { official: 'works' });
    requireAll(await plateau(children, n), n);
  }),
  'A command': trial(/too long/, (court, n) => court.perform(run('echo '.padEnd(n, 'x')))),
  'A command that a rule can allow': trial(/No such rule.*approved once/, async (court, n) => {
    await set(court, ['commands', 'ask'], 'always');
    court.model.script = () => run('echo '.padEnd(n, 'x'));
    await court.issue('Go', { official: 'works' });
    const [{ id }] = await court.approvals();
    await court.post(`/api/approvals/${id}/rules`, { scope: 'edict' });
  }),
  "A command's output": trial(/Not whole. \[1 characters? w\w+ not kept/, async (court, n) => {
    let middle = '';
    await work(court, ({ turn, results: [result = ''] }) => {
      if (turn === 1) return call('read_output', { id: /"id":"(.+?)"/.exec(result)?.[1], offset: n / 2 - 100 });
      middle = result;
      return turn === 0 ? print(n) : 'Done.';
    });
    requireWhole(middle.slice(0, 200), xs(200), /\[.*\]/);
  }),
  'A fetched page': trial(/20 MB/, (court, bytes) => fetchFrom(court, { bytes })),
  'Redirects of a fetch': trial(/redirects more/, (court, redirects) => fetchFrom(court, { redirects })),
};
