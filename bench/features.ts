// npm run bench -- features [GROUP]: each feature through the API, the CLI and the page, on a small and a large input.
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright';
import { chromiumOptions } from '../scripts/chromium.ts';
import * as channels from './support/features/channels.ts';
import * as court from './support/features/court.ts';
import * as files from './support/features/files.ts';
import type { Bench, Group } from './support/features/group.ts';
import * as integrations from './support/features/integrations.ts';
import * as routines from './support/features/routines.ts';
import { type GaugedCourt, gaugedCourt } from './support/gauged-court.ts';

const GROUPS: Record<string, Group> = { ...court, ...files, ...integrations, ...routines, ...channels };
const PATIENCE_MS = 60_000;
/** Lets what one feature left running end before the next is timed. */
const REST_MS = 200;

const chosen = process.argv[2];
if (chosen && !GROUPS[chosen]) throw new Error(`There is no group "${chosen}". There are: ${Object.keys(GROUPS)}.`);
const browser = await chromium.launch(chromiumOptions());

function benchOf(court: GaugedCourt, note: (feature: string, ms: number) => void): Bench {
  const time: Bench['time'] = async (feature, work) => {
    await sleep(REST_MS);
    const started = performance.now();
    const value = await work();
    note(feature, Math.round(performance.now() - started));
    return value;
  };
  return {
    court,
    browser,
    time,
    async view(feature, route, sign) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
      await page.goto(court.link);
      await page.locator('.palace[data-drawn]').waitFor();
      await time(`page: ${feature}`, async () => {
        await page.goto(`${court.url}/#/${route}`);
        // Playwright's own waiting looks again only every half second.
        for (const deadline = Date.now() + PATIENCE_MS; !(await sign(page).first().isVisible()); ) {
          if (Date.now() > deadline) throw new Error(`#/${route} never showed ${sign(page)}`);
        }
      });
      await page.close();
    },
    async cli(...args) {
      const { code, stderr } = await court.cli(...args);
      if (code !== 0) throw new Error(`vermilion ${args[0]} ended with ${code}: ${stderr}`);
    },
  };
}

for (const [name, { unit, sizes, options, run }] of Object.entries(GROUPS)) {
  if (chosen && chosen !== name) continue;
  const rows: Record<string, Record<number, number>> = {};
  for (const size of sizes) {
    const settings = { budget: { modelCalls: 1e5, tokens: 1e9 }, ...options?.settings };
    const gauged = await gaugedCourt({ ...options, settings });
    await gauged.attend('Warm up');
    const bench = benchOf(gauged, (feature, ms) => {
      rows[feature] = { ...rows[feature], [size]: ms };
    });
    await run(bench, size).finally(() => gauged.close());
  }
  console.log(`\n${name}: milliseconds by ${unit}`);
  console.table(rows);
}
await browser.close();
