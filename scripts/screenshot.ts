// Makes the README's pictures from a run of the real page, server and tools on the sample workspace.
// Only the model is scripted. Run `npm run build` first, then `npx tsx scripts/screenshot.ts`.
import { cpSync, mkdirSync } from 'node:fs';
import { chromium, type Page } from 'playwright';
import sharp from 'sharp';
import { packagePath } from '../server/package.ts';
import { Harness } from '../tests/support/harness.ts';
import { type Answer, call, delegate, hang, type Script, turns } from '../tests/support/model-server.ts';
import { chromiumOptions } from './chromium.ts';

const FOLDER = packagePath('docs/images');
/** Officials have reached their desks by then, and have not yet left them. */
const SETTLE_MS = 2000;

/** A turn that is still streaming when the picture is taken. */
const musing = (thinking: string): Answer => ({ thinking, text: ' ', wordMs: 20_000 });

let giveCue = (): void => {};
const cue = new Promise<void>((resolve) => {
  giveCue = resolve;
});
const onCue =
  (answer: Answer): Script =>
  () =>
    cue.then(() => answer);

const QUARTER = turns({
  chancellor: [
    [
      delegate('revenue', 'Compare Q1 revenue with last year, by region.'),
      delegate('rites', 'Draft the quarterly report.'),
      delegate('works', 'Get the tests in abacus/ passing.'),
      delegate('war', 'Clear away the old canal notice.'),
      delegate('clerk', 'Translate the review notes.', { title: 'Translator' }),
    ],
  ],
  revenue: [
    onCue(call('query_table', { sql: "SELECT region, sum(revenue) FROM 'revenue/q1-2026.csv' GROUP BY region" })),
    musing('Now the same by region for last year.'),
  ],
  rites: [
    onCue(call('write_file', { path: 'report.md', content: '# First quarter\n' })),
    musing('The outline is down. Figures next.'),
  ],
  works: [call('run_command', { command: 'cd abacus && node --test --watch' })],
  war: [onCue(call('delete_file', { path: 'notes/canal-notice.md' }))],
  clerk: [onCue(call('read_file', { path: 'notes/quarter-review.md' })), hang],
  historian: [call('list_files'), 'Two revenue tables, two notes and a small program.'],
});

async function save(page: Page, name: string): Promise<void> {
  await sharp(await page.screenshot())
    .png({ compressionLevel: 9 })
    .toFile(`${FOLDER}/${name}.png`);
  console.log(`docs/images/${name}.png`);
}

const court = await Harness.create({ script: QUARTER, provider: { concurrency: 12 } });
const browser = await chromium.launch(chromiumOptions());
try {
  cpSync(packagePath('assets/sample-workspace'), court.workspace, { recursive: true });
  mkdirSync(FOLDER, { recursive: true });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2, locale: 'en-US' });
  await page.goto(court.link);
  await page.locator('.palace[data-drawn]').waitFor();

  await court.run('List the files in this workspace and say what each is for', {
    official: 'historian',
    tier: 'simple',
  });
  const id = await court.issue('Compare Q1 revenue with last year, write the report, and tidy up', { tier: 'simple' });
  await court.decide('approve');
  await page.evaluate(`location.hash = '#/court/${id}'`);
  await page.waitForTimeout(SETTLE_MS);
  giveCue();
  await page.locator('.palace-tag[data-figure="war"][data-state="WAITING_FOR_HUMAN"]').waitFor();
  await page.keyboard.press('Escape');
  await page.waitForTimeout(SETTLE_MS + 1000);
  await save(page, 'court');
  await court.post(`/api/edicts/${id}/cancel`);
} finally {
  await browser.close();
  await court.close();
}
