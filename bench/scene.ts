// The palace in headless Chromium, on the real page and server. Run `npm run build` first.
// npm run bench -- scene [fps]: everything, or the frame rate alone
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium, type Page } from 'playwright';
import { chromiumOptions, zoneAt } from '../scripts/chromium.ts';
import { Harness, waitFor } from '../tests/support/harness.ts';
import { delegate, hang, turns } from '../tests/support/model-server.ts';
import { median } from './support/contest.ts';
import { machine, p95 } from './vault-data.ts';

const SCREEN = { width: 1440, height: 900 };
const SIMPLE = { tier: 'simple' };
const report = (what: string, value: number, unit: string) =>
  console.log(`${what.padEnd(52)}${value.toFixed(1).padStart(8)} ${unit}`);

async function open(page: Page, court: Harness): Promise<number> {
  await page.goto(court.link);
  return Number(await page.locator('.palace[data-drawn]').getAttribute('data-drawn'));
}

async function firstFrame(browser: Browser, court: Harness) {
  const times: number[] = [];
  for (let load = 0; load < 7; load++) {
    const page = await browser.newPage({ viewport: SCREEN });
    await sleep(500);
    times.push(await open(page, court));
    await page.close();
  }
  report('First scene frame, empty cache, median of 7', median(times), 'ms');
}

/** Counts the frames that the scene draws, by the clearing with which each begins, while 51 clerks walk in at dusk. */
async function frameRate(page: Page, court: Harness) {
  const clerks = Array.from({ length: 17 }, (_, index) => delegate('clerk', `Copy page ${index}.`));
  court.model.script = turns({ chancellor: [clerks], clerk: [hang] });
  const rates: number[] = [];
  for (let round = 0; round < 5; round++) {
    const counting = page.evaluate(`(async () => {
      while (document.querySelectorAll('.palace-tag').length < 60) await new Promise(requestAnimationFrame);
      const context = document.querySelector('.palace canvas').getContext('2d');
      const start = performance.now();
      let frames = 0;
      context.clearRect = (...area) => (frames++, CanvasRenderingContext2D.prototype.clearRect.apply(context, area));
      await new Promise((done) => setTimeout(done, 1500));
      return (frames * 1000) / (performance.now() - start);
    })()`);
    // All in one edict would be a burst, after which the scene skips the walk.
    const ids: string[] = [];
    for (const wave of [1, 2, 3]) {
      ids.push(await court.issue(`Copy volume ${wave}.`, SIMPLE));
      await page
        .locator('.palace-tag')
        .nth(8 + wave * clerks.length)
        .waitFor({ state: 'attached' });
    }
    rates.push((await counting) as number);
    for (const id of ids) await court.post(`/api/edicts/${id}/cancel`);
    await sleep(3500);
  }
  report('Frames drawn with 51 figures walking, median of 5', median(rates), 'fps');
}

/** From the commit, to the end of the frame that draws the new state. Server and browser read one clock. */
async function latency(page: Page, court: Harness) {
  court.model.script = () => sleep(200, 'As you command.');
  const committed: number[] = [];
  const stop = court.court.kernel.subscribe('bench', ({ type }) => {
    if (type === 'model_started' || type === 'model_finished') committed.push(Date.now());
  });
  await page.evaluate(`{
    window.drawn = [];
    const tag = document.querySelector('.palace-tag[data-figure="chancellor"]');
    new MutationObserver(() => setTimeout(() => drawn.push(Date.now()))).observe(tag, { attributeFilter: ['data-state'] });
  }`);
  for (let edict = 0; edict < 50; edict++) {
    await court.run(`Good morning, number ${edict}.`, SIMPLE);
    await sleep(200);
  }
  stop();
  const drawn = (await page.evaluate('drawn')) as number[];
  if (drawn.length !== committed.length)
    throw new Error(`${committed.length} changes, of which ${drawn.length} were drawn`);
  report(
    `Journal commit to drawn frame, p95 of ${drawn.length}`,
    p95(drawn.map((at, index) => at - committed[index])),
    'ms',
  );
}

/** Playwright keeps every page visible, so this speaks the DevTools protocol to a browser of its own, over a pipe. */
async function processorUse(court: Harness) {
  const profile = mkdtempSync(join(tmpdir(), 'vermilion-bench-'));
  const { executablePath = chromium.executablePath(), args = [] } = chromiumOptions();
  const flags =
    '--headless --no-sandbox --disable-background-networking --disable-component-update --remote-debugging-pipe --window-size=1440,1040';
  const child = spawn(executablePath, [...args, ...flags.split(' '), `--user-data-dir=${profile}`, 'about:blank'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  let heard = '';
  let lastId = 0;
  child.stdio[4].on('data', (text) => {
    heard += text;
  });
  const send = async (method: string, params = {}, sessionId?: string) => {
    const id = ++lastId;
    (child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const answers = () =>
      heard
        .split('\0')
        .slice(0, -1)
        .map((message) => JSON.parse(message));
    return (await waitFor(() => answers().find((answer) => answer.id === id), method)).result;
  };
  const seconds = async () =>
    (await send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const measure = async (what: string) => {
    await sleep(8000);
    const before = await seconds();
    await sleep(10_000);
    report(`Whole browser, ${what}`, ((await seconds()) - before) * 10, '% of one core');
  };
  try {
    const { targetId } = await send('Target.createTarget', { url: court.link });
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    const until = (expression: string) =>
      waitFor(async () => (await send('Runtime.evaluate', { expression }, sessionId))?.result.value, expression);
    await until(`!document.hidden && !!document.querySelector('.palace[data-drawn]')`);
    await measure('court at rest and in sight');
    await send('Target.createTarget', { url: 'about:blank' });
    await until('document.hidden');
    await measure('tab hidden');
  } finally {
    if (child.kill()) await once(child, 'exit');
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}

const court = await Harness.create({ provider: { concurrency: 60 } });
const browser = await chromium.launch(chromiumOptions());
try {
  console.log(`${machine()}, Chromium ${browser.version()}`);
  const whole = process.argv[2] !== 'fps';
  if (whole) await firstFrame(browser, court);
  // At this hour both the low sun and the night lie on the palace, which makes the dearest frame.
  const page = await browser.newPage({ viewport: SCREEN, timezoneId: zoneAt(19) });
  await open(page, court);
  if (whole) await latency(page, court);
  await frameRate(page, court);
  await browser.close();
  if (whole) await processorUse(court);
} finally {
  await browser.close();
  await court.close();
}
