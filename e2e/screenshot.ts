// Makes the README's picture from a run of the real page, server and tools on the sample workspace.
// Only the model is scripted. Run `npm run build` first, then `npx tsx e2e/screenshot.ts`.
import { cpSync } from 'node:fs';
import { chromium } from 'playwright';
import sharp from 'sharp';
import { chromiumOptions, zoneAt } from '../scripts/chromium.ts';
import { packagePath } from '../server/package.ts';
import { Harness } from '../tests/support/harness.ts';
import { type Answer, call, delegate, hang, type Script, turns } from '../tests/support/model-server.ts';

const PICTURE = packagePath('docs/images/court.png');
/** Officials have reached their desks by then, and have not yet left them. */
const AT_DESKS_MS = 1100;
const LONGEST_WALK_MS = 3000;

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
      delegate('historian', 'Recall how the last report was laid out.'),
      delegate('clerk', 'Translate the review notes.', { title: 'Translator' }),
    ],
  ],
  revenue: [
    call('query_table', { sql: "SELECT sum(revenue) FROM 'revenue/q1-2026.csv'" }),
    onCue(call('query_table', { sql: "SELECT region, sum(revenue) FROM 'revenue/q1-2026.csv' GROUP BY region" })),
    musing('Now the same by region for last year.'),
  ],
  rites: [
    onCue(call('write_file', { path: 'report.md', content: '# First quarter\n' })),
    musing('The outline is down. Figures next.'),
  ],
  works: [call('run_command', { command: 'cd abacus && node --test --watch' })],
  war: [call('delete_file', { path: 'notes/canal-notice.md' })],
  clerk: [onCue(call('read_file', { path: 'notes/quarter-review.md' })), hang],
  historian: [
    call('search_memory', { query: 'report layout' }),
    onCue(call('search_memory', { query: 'quarterly report' })),
    hang,
  ],
});

const court = await Harness.create({ server: 'process', script: QUARTER, provider: { concurrency: 12 } });
const browser = await chromium.launch(chromiumOptions());
try {
  cpSync(packagePath('assets/sample-workspace'), court.workspace, { recursive: true });

  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 2,
    locale: 'en-US',
    timezoneId: zoneAt(11),
  });
  await page.goto(court.link);
  await page.locator('.palace[data-drawn]').waitFor();

  const id = await court.issue('Compare Q1 revenue with last year, write the report, and tidy up', { tier: 'simple' });
  await court.approvals();
  await page.evaluate(`location.hash = '#/memorials/${id}'`);
  await page.waitForTimeout(LONGEST_WALK_MS);
  await page.getByRole('button', { name: 'Decide later' }).click();
  await page.mouse.move(0, 0);
  giveCue();
  await page.locator('.palace-bubble', { hasText: 'last year' }).waitFor();
  await page.waitForTimeout(AT_DESKS_MS);
  await sharp(await page.screenshot())
    .png({ compressionLevel: 9 })
    .toFile(PICTURE);
  console.log(PICTURE);
  await court.post(`/api/edicts/${id}/cancel`);
} finally {
  await browser.close();
  await court.close();
}
