// Films the first-run recording in a replay's own player, for the README: `npm run build && npx tsx scripts/animation.ts`.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright';
import sharp from 'sharp';
import { packagePath } from '../server/package.ts';
import { replayFile } from '../server/replay/file.ts';
import { chromiumOptions } from './chromium.ts';

const FILM = process.argv[2] ?? packagePath('docs/images/court.webp');
const VIEWPORT = { width: 1440, height: 900 };
/** The page's clock moves by this much between two frames, however long a screenshot takes. */
const STEP_MS = 110;
const FRAME_MS = 80;
const MOST_FRAMES = 400;
const LAST_FRAME_MS = 4000;

const recording = JSON.parse(readFileSync(packagePath('client/public/recording.json'), 'utf8'));
// The palace's light follows the clock, and on the recording's own day its times are shown without a date.
const morning = new Date(recording.events[0].at).setHours(10, 0);
const frames: Buffer[] = [];
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-US' });
  await page.clock.install({ time: morning });
  await page.setContent(await replayFile(recording));
  await page.locator('.palace[data-drawn]').waitFor();
  await page.getByRole('slider').press('Home');
  await page.clock.pauseAt(morning + 600_000);
  await page.getByRole('button', { name: '2×' }).click();
  await page.getByRole('button', { name: 'Play' }).click();
  await page.mouse.move(0, 0);
  while (!page.url().includes('/files/')) {
    if (frames.length === MOST_FRAMES) throw new Error('The recording does not end on a delivered file.');
    frames.push(await page.screenshot());
    await page.clock.runFor(STEP_MS);
  }
  await page.clock.resume();
  await page.locator('.sheet .figure-chart img').waitFor();
  frames.push(await page.screenshot());
} finally {
  await browser.close();
}

const delay = frames.map((_, index) => (index === frames.length - 1 ? LAST_FRAME_MS : FRAME_MS));
const { size } = await sharp(frames, { join: { animated: true }, limitInputPixels: false })
  .webp({ lossless: true, effort: 3, delay })
  .toFile(FILM);
console.log(`${FILM}: ${frames.length} frames, ${(size / 1e6).toFixed(1)} MB`);
