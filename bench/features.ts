// npm run bench -- features [GROUP]: each feature through the API, the CLI and the page, on a small and a large input.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright';
import { conversation, treeOf } from '../e2e/support/story.ts';
import { chromiumOptions } from '../scripts/chromium.ts';
import { call } from '../tests/support/model-server.ts';
import { type GaugedCourt, gaugedCourt, ledger, prose, times, usageOf } from './support/gauged-court.ts';
import { relay } from './support/trials.ts';
import { FIGURES, longAnswer } from './support/work.ts';

type Timer = <Value>(feature: string, work: () => Promise<Value>) => Promise<Value>;
interface Group {
  unit: string;
  sizes: [small: number, large: number];
  run(court: GaugedCourt, size: number, time: Timer): Promise<void>;
}

/** A child's processor time counts only once it has ended, a little after its answer. */
const REAPING_MS = 400;

const browser = await chromium.launch(chromiumOptions());

async function cli(court: GaugedCourt, ...args: string[]): Promise<void> {
  const { code, stderr } = await court.cli(...args);
  if (code !== 0) throw new Error(`vermilion ${args[0]} ended with ${code}: ${stderr}`);
}

/** Times the way from the court, already drawn, to a view that shows `sign`. */
async function view(court: GaugedCourt, time: Timer, feature: string, route: string, sign): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
  page.setDefaultTimeout(120_000);
  await page.goto(court.link);
  await page.locator('.palace[data-drawn]').waitFor();
  await time(`page: ${feature}`, () => page.goto(`${court.url}/#/${route}`).then(() => sign(page).first().waitFor()));
  await page.close();
}

const GROUPS: Record<string, Group> = {
  workspace: {
    unit: 'files',
    sizes: [10, 20_000],
    async run(court, files, time) {
      for (let index = 0; index < files; index += 1) court.write(`d${index % 200}/${index}.txt`, prose(2000) + index);
      const run = (command: string) => court.perform(call('run_command', { command }));
      await time('list_files', () => court.perform(call('list_files')));
      await time('search_files, no match', () => court.perform(call('search_files', { query: 'unicorn' })));
      await time('write_file', () => court.perform(call('write_file', { path: 'new.txt', content: FIGURES })));
      await time('first command', () => run('true'));
      await time('second command', () => run('true'));
      const { id } = await time('command that deletes a tenth', () => run('rm -r d*1'));
      await view(court, time, 'its files', `memorials/${id}/files`, (page) => page.getByText(/^-The granary/));
      await time('undo of that', () => court.post(`/api/edicts/${id}/undo`));
    },
  },
  table: {
    unit: 'MB',
    sizes: [1, 40],
    async run(court, megabytes, time) {
      const csv = ledger(megabytes * 1e6);
      const path = JSON.parse(await time('attach', () => court.raw('POST', '/api/attachments?name=a.csv', csv))).path;
      const sql = `SELECT region, sum(amount) FROM '${path}' GROUP BY 1`;
      await time('read_file', () => court.perform(call('read_file', { path })));
      await time('query_table', () => court.perform(call('query_table', { sql })));
      const id = await court.attend('Look', { attachments: [path] });
      await time('preview', () => court.get(`/api/edicts/${id}/files/preview?path=${path}`));
    },
  },
  memorial: {
    unit: 'steps',
    sizes: [10, 5000],
    async run(court, steps, time) {
      for (let step = 0; step < steps; step += 1) court.write(`${step}.txt`, FIGURES);
      let turn = 0;
      court.model.script = ({ official }) => (official ? longAnswer(steps, turn++) : 'A summary.');
      const id = await time('run', () => court.attend('Read every file', { official: 'works' }));
      await court.restart();
      const get = (what: string) => court.raw('GET', `/api/edicts/${id}/${what}`);
      await time('load after a restart', () => get('memorial'));
      const events = JSON.parse(await time('events', () => get('events')));
      const eventId = events.findLast(({ type }) => type === 'model_started').id;
      for (const format of ['markdown', 'jsonl', 'otlp'])
        await time(`export, ${format}`, () => get(`export?format=${format}`));
      await time('genealogy', () => court.get(`/api/events/${eventId}/ancestry`));
      await view(court, time, 'conversation', `memorials/${id}`, (page) => conversation(page).getByText('South leads'));
      await view(court, time, 'tree', `memorials/${id}/tree`, (page) => treeOf(page).getByRole('link'));
      const backup = join(court.root, 'backup.tar.gz');
      for (const args of [['events', id], ['export', id], ['genealogy', eventId], ['verify'], ['backup', backup]])
        await time(`CLI: ${args[0]}`, () => cli(court, ...args));
      await time('fork', async () => court.settled((await court.post(`/api/edicts/${id}/fork`, { eventId })).id));
      await time('erase', () => court.send('DELETE', `/api/edicts/${id}`));
    },
  },
  vault: {
    unit: 'kB of text',
    sizes: [10, 5000],
    async run(court, kB, time) {
      await court.get('/api/vault');
      await time('upload', () => court.raw('POST', '/api/knowledge?name=a.txt', prose(kB * 1000)));
      await time('search', () => court.get('/api/memories?q=granary+district+42'));
      await time('edict with recall', () => court.attend('How many sacks has district 42?'));
      await view(court, time, 'vault', 'vault', (page) => page.getByText(/granary of district/));
      await time('export', () => court.raw('GET', '/api/vault/export'));
      await time('delete', () => court.send('DELETE', '/api/knowledge?name=a.txt'));
    },
  },
  edict: {
    unit: 'characters',
    sizes: [100, 100_000],
    async run(court, length, time) {
      await time('muster', () => court.post('/api/muster', { text: prose(length) }));
      await time('run', () => court.attend(prose(length), { tier: undefined }));
      await time('archive search', () => court.get('/api/edicts?q=granary'));
      for (const args of [['--help'], ['muster', prose(length)], ['run', prose(length)]])
        await time(`CLI: ${args[0]}`, () => cli(court, ...args));
      await court.stop();
      await time('CLI: run, with no server', () => cli(court, 'run', prose(length), '--workspace', court.workspace));
    },
  },
  protocol: {
    unit: 'hats',
    sizes: [2, 100],
    async run(court, hats, time) {
      court.write('relay.yaml', relay(hats));
      await time('CLI: check', () => cli(court, 'protocol', 'check', join(court.workspace, 'relay.yaml')));
      await time('save', () => court.send('PUT', '/api/protocols/relay', { text: relay(hats) }));
      await view(court, time, 'editor', 'protocols/relay', (page) => page.locator('svg').getByText('t1.go'));
      const turns = times(hats, (hat) => call('publish', { topic: `t${hat + 1}.go`, payload: 'Yours' }));
      court.model.script = ({ turn, official }) => (official && turn === 0 && turns.shift()) || 'Done.';
      await time('run', () => court.attend('Pass it on', { protocol: 'relay' }));
    },
  },
};

/** The server's processor time, and that of the CLI's runs. The browser's is not counted. */
function cpuMs(court: GaugedCourt): number {
  const server = court.child && court.usage();
  return usageOf(process.pid).childMs + (server ? server.cpuMs + server.childMs : 0);
}

for (const [name, { unit, sizes, run }] of Object.entries(GROUPS)) {
  if (process.argv[2] && process.argv[2] !== name) continue;
  const rows: Record<string, Record<string, number>> = {};
  for (const size of sizes) {
    // A small window keeps each request of a long memorial short, as compaction does with a real model.
    const provider = name === 'memorial' ? { contextWindow: 8000 } : {};
    const court = await gaugedCourt({ provider, settings: { budget: { modelCalls: 1e5, tokens: 1e9 } } });
    await court.attend('Warm up');
    await run(court, size, async (feature, work) => {
      const [started, cpuBefore] = [performance.now(), cpuMs(court)];
      const value = await work();
      const ms = Math.round(performance.now() - started);
      await sleep(REAPING_MS);
      rows[feature] = { ...rows[feature], [`${size} ${unit}, ms`]: ms, [`CPU at ${size}`]: cpuMs(court) - cpuBefore };
      return value;
    }).finally(() => court.close());
  }
  console.log(`\n${name}`);
  console.table(rows);
}
await browser.close();
