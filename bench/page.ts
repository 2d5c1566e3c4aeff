// The page in headless Chromium: what it loads, and how typing feels on a busy court.
// npm run bench -- page
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { type Browser, chromium, type Locator, type Page } from 'playwright';
import { edictBox, treeOf } from '../e2e/support/story.ts';
import { chromiumOptions } from '../scripts/chromium.ts';
import { packagePath } from '../server/package.ts';
import { Harness, waitFor } from '../tests/support/harness.ts';
import { call } from '../tests/support/model-server.ts';
import { median } from './support/contest.ts';
import { machine, p95 } from './vault-data.ts';

const SCREEN = { width: 1440, height: 900 };
const ARCHIVED = 10_000;
const STREAMING = 20;
const NODES = 1000;
const CALLS_A_TURN = 24;
const TYPED = 'Compare the first quarter with last year, region by region, and write a short report for the council. ';
const SPEECH = 'The **barges** from the south reached the canal on time, and the granaries are full.\n\n'.repeat(2000);

const report = (what: string, value: string) => console.log(`${what.padEnd(64)}${value}`);
const kB = (bytes: number) => `${(bytes / 1000).toFixed(0)} kB`;

function panelScripts(): void {
  const html = readFileSync(packagePath('dist/client/index.html'), 'utf8');
  const sizes = [...html.matchAll(/"(\/assets\/[^"]+\.js)"/g)].map(
    ([, path]) => gzipSync(readFileSync(packagePath(`dist/client${path}`))).length,
  );
  report('JavaScript before the panels work, gzipped', kB(sizes.reduce((sum, size) => sum + size)));
}

async function firstLoad(browser: Browser, court: Harness): Promise<void> {
  const times: number[] = [];
  let bytes = 0;
  for (let load = 0; load < 7; load++) {
    const page = await browser.newPage({ viewport: SCREEN });
    await page.addInitScript(`new MutationObserver(() => {
      if (document.querySelector('.archive-row')) window.listed ??= performance.now();
    }).observe(document, { childList: true, subtree: true })`);
    await page.goto(court.link);
    await page.locator('.palace[data-drawn]').waitFor();
    await page.waitForLoadState('networkidle');
    times.push(await page.evaluate('listed'));
    bytes = await page.evaluate(
      'performance.getEntries().reduce((sum, { transferSize = 0 }) => sum + transferSize, 0)',
    );
    await page.close();
  }
  report('Whole first load, with the scene and the font', kB(bytes));
  report(`Archive of ${ARCHIVED} listed, empty cache, median of 7`, `${median(times).toFixed(0)} ms`);
}

/** From the moment a key goes down to the end of the frame that shows its letter. */
async function typing(page: Page, box: Locator, what: string): Promise<void> {
  await box.fill('');
  await sleep(2000);
  await page.evaluate(`{
    window.delays = [];
    onkeydown = ({ timeStamp }) => requestAnimationFrame(() =>
      scheduler.postTask(() => delays.push(performance.now() - timeStamp), { priority: 'user-blocking' }));
  }`);
  // Processor time, unlike the delays, is little changed by whatever else the machine is doing.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const start = performance.now();
  await page.keyboard.type(TYPED.repeat(2), { delay: 80 });
  const { metrics } = await devtools.send('Performance.getMetrics');
  const busy =
    ((metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN) * 1000) / (performance.now() - start);
  await devtools.detach();
  if ((await box.inputValue()) !== TYPED.repeat(2)) throw new Error('Keystrokes were lost');
  const delays: number[] = await page.evaluate('delays');
  report(
    `Key to frame, ${what}`,
    `median ${median(delays).toFixed(0)} ms, p95 ${p95(delays).toFixed(0)} ms, main thread ${(100 * busy).toFixed(0)}% busy`,
  );
}

async function fillArchive(court: Harness): Promise<void> {
  let issued = 0;
  const scribe = async (): Promise<void> => {
    while (issued < ARCHIVED) await court.run(`Good morning, number ${++issued}.`, { tier: 'simple' });
  };
  await Promise.all(Array.from({ length: 25 }, scribe));
}

/** An edict that reaches `NODES` nodes at once, and then adds two every half second. */
async function growTree(court: Harness): Promise<string> {
  const bulk = NODES / (CALLS_A_TURN + 1);
  let reached = false;
  court.model.script = async ({ official, turn }) => {
    if (official !== 'works') return { text: SPEECH, wordMs: 25 };
    reached = turn >= bulk;
    if (reached) await sleep(500);
    return Array.from({ length: reached ? 1 : CALLS_A_TURN }, (_, index) =>
      call('read_file', { path: `ledger-${turn}-${index}.txt` }),
    );
  };
  const id = await court.issue('Read every ledger.', { official: 'works', tier: 'simple' });
  await waitFor(() => reached, 'the tree to grow');
  return id;
}

const court = await Harness.create({
  server: 'process',
  provider: { concurrency: 60, contextWindow: 1_000_000 },
  settings: { budget: { modelCalls: 10_000 } },
});
court.model.keepRequests = false;
const browser = await chromium.launch(chromiumOptions());
try {
  panelScripts();
  await fillArchive(court);
  console.log(`${machine()}, Chromium ${browser.version()}`);
  await firstLoad(browser, court);
  const page = await browser.newPage({ viewport: SCREEN });
  await page.goto(court.link);
  await typing(page, edictBox(page), 'court at rest');

  const tree = await growTree(court);
  const speeches = await Promise.all(
    Array.from({ length: STREAMING }, (_, index) => court.issue(`Speak, number ${index}.`, { tier: 'simple' })),
  );
  await typing(page, edictBox(page), `${STREAMING} edicts streaming, beside the archive`);
  await page.goto(`${court.url}/#/memorials/${speeches[0]}`);
  await typing(page, page.getByLabel('Guidance'), 'the same, under a reply that streams');
  await page.goto(`${court.url}/#/memorials/${tree}/tree`);
  await treeOf(page).waitFor();
  await typing(page, page.getByLabel('Guidance'), `the same, beside a growing tree of ${NODES} nodes`);
  for (const id of [tree, ...speeches]) {
    if ((await court.get(`/api/edicts/${id}`)).status !== 'in_progress') throw new Error('An edict ended too early');
  }
  report('Load average at the end', loadavg()[0].toFixed(1));
} finally {
  await browser.close();
  await court.close();
}
