import type { Page } from '@playwright/test';
import { call, delegate, expect, hang, test, turns } from './support/fixtures.ts';
import { door, isIn, overlaps, plaque, setHour, tag } from './support/palace.ts';

const SIMPLE = { tier: 'simple' };
const SCREENS = [
  { width: 1440, height: 900 },
  { width: 1280, height: 800 },
  { width: 390, height: 844 },
];
const picture = (page: Page) =>
  page.locator('.palace canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
const frames = (page: Page, count: number) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

test('an official who needs approval walks into the jail, and home again once it is decided', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({
    files: { 'old.txt': 'old' },
    script: turns({
      chancellor: [delegate('war', 'Clear out.'), 'Done.'],
      war: [call('delete_file', { path: 'old.txt' }), hang],
    }),
  });
  await expect.poll(() => isIn(page, 'war', 'War')).toBe(true);
  await court.issue('Clear out the old file.', SIMPLE);
  await expect(tag(page, 'war')).toHaveText('Warneeds you');
  await expect(tag(page, 'chancellor')).toHaveAttribute('data-state', 'WAITING');
  await expect.poll(() => isIn(page, 'war', 'Jail')).toBe(true);
  await court.decide('reject');
  await expect(tag(page, 'war')).toHaveAttribute('data-state', 'THINKING');
  await expect.poll(() => isIn(page, 'war', 'War')).toBe(true);
});

test('nothing covers a sign or a label, with ten officials or among clerks who come and go', async ({
  page,
  openCourt,
}) => {
  const clerks = Array.from({ length: 12 }, (_, index) =>
    delegate('clerk', `Copy page ${index}.`, { title: `<b>Copyist ${index}` }),
  );
  await setHour(page, 23);
  const court = await openCourt({
    provider: { concurrency: 30 },
    settings: { officials: { astronomer: { work: 'Stars' } } },
    files: { 'old.txt': 'old' },
    script: turns({
      chancellor: [
        [...['revenue', 'rites', 'war', 'justice', 'astronomer'].map((to) => delegate(to, 'Help.')), ...clerks],
      ],
      revenue: [hang],
      rites: [hang],
      justice: [hang],
      astronomer: [hang],
      war: [call('delete_file', { path: 'old.txt' })],
      clerk: [{ text: 'Copying the page with care. '.repeat(400), wordMs: 100 }],
    }),
  });
  for (const width of [1280, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await expect(page.locator('.palace-tag:visible')).toHaveCount(10);
    expect((await overlaps(page, 3)).found).toEqual([]);
  }
  const id = await court.issue('Copy the book.', SIMPLE);
  await expect(page.locator('.palace-tag')).toHaveCount(22);
  expect((await overlaps(page, 30)).found).toEqual([]);
  await expect(page.locator('.palace-tag', { hasText: '<b>Copyist 11' })).toHaveCount(1);
  await expect.poll(() => page.locator('.palace-bubble:visible').count()).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Decide later' }).click();
  for (const viewport of SCREENS) {
    await page.setViewportSize(viewport);
    for (const key of ['0', '+']) {
      await page.locator('.palace-surface').press(key);
      await page.keyboard.press('Tab');
      await expect(page.locator('.palace-hint')).toBeVisible();
      const { found, signs } = await overlaps(page, 15);
      expect([found, signs > 2]).toEqual([[], true]);
    }
  }
  await court.post(`/api/edicts/${id}/cancel`);
  await expect(page.locator('.palace-tag')).toHaveCount(10);
});

test('the seals of officials who wait side by side cover nothing', async ({ page, openCourt }) => {
  const waiting = ['war', 'rites', 'justice', 'works'];
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await setHour(page, 23);
  const court = await openCourt({
    files: Object.fromEntries(waiting.map((official) => [official, 'old'])),
    script: turns({
      war: [call('delete_file', { path: 'war' })],
      rites: [call('delete_file', { path: 'rites' })],
      justice: [call('run_command', { command: 'rm justice' })],
      works: [call('run_command', { command: 'rm works' })],
    }),
  });
  for (const official of waiting) await court.issue('Clear out.', { ...SIMPLE, official });
  await expect(page.locator('.palace-tag[data-state="WAITING_FOR_HUMAN"]')).toHaveCount(waiting.length);
  await page.getByRole('button', { name: 'Decide later' }).click();
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  for (const viewport of SCREENS) {
    await page.setViewportSize(viewport);
    await frames(page, 3);
    const { found, signs } = await overlaps(page, 15);
    // The three in the jail and the draft always show. The one who queues outside may find no room.
    expect([found, signs >= 4]).toEqual([[], true]);
  }
});

test('pointing at an official rings them, and a click keeps the ring', async ({ page, openCourt }) => {
  await openCourt();
  await expect(tag(page, 'rites')).toBeVisible();
  const { x, y, width } = await tag(page, 'rites').boundingBox();
  await page.mouse.move(x + width / 2, y - 20);
  await expect(tag(page, 'rites')).toHaveClass(/ringed/);
  await page.mouse.move(x + width / 2 - 120, y - 20);
  await expect(tag(page, 'rites')).not.toHaveClass(/ringed/);
  await page.mouse.click(x + width / 2, y - 20);
  await page.mouse.move(x + width / 2 - 120, y - 20);
  await frames(page, 5);
  await expect(tag(page, 'rites')).toHaveClass(/ringed/);
});

test('keys, buttons and dragging zoom by whole numbers and pan', async ({ page, openCourt }) => {
  await openCourt();
  const zoom = () =>
    page.locator('.palace canvas').evaluate((canvas: HTMLCanvasElement) => canvas.clientWidth / canvas.width);
  const gateX = async () => (await plaque(page, 'Gate').boundingBox()).x;
  await expect(plaque(page, 'Gate')).toBeVisible();
  expect(await zoom()).toBe(2);
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await expect.poll(zoom).toBe(3);
  const before = await gateX();
  await page.locator('.palace-surface').press('ArrowRight');
  await expect.poll(gateX).toBe(before - 48);
  await page.mouse.move(500, 400);
  await page.mouse.down();
  await page.mouse.move(590, 400, { steps: 3 });
  await page.mouse.up();
  await expect.poll(gateX).toBe(before + 42);
  await page.locator('.palace-surface').press('0');
  await expect.poll(zoom).toBe(2);
});

test('the adjourning ceremony can be skipped, and leaves the court asleep', async ({ page, openCourt }) => {
  const court = await openCourt();
  await expect(tag(page, 'censor')).toBeVisible();
  // With its timer stretched, the ceremony lasts until it is skipped, however slow the machine.
  await page.evaluate(() => {
    const start = window.setTimeout;
    window.setTimeout = ((run, delay) => start(run, delay > 4000 ? 600_000 : delay)) as typeof start;
  });
  await court.post('/api/court/adjourn');
  await expect(page.locator('.palace-ceremony')).toContainText('The court is adjourned');
  await page.getByRole('button', { name: 'Skip' }).click();
  await expect(page.locator('.palace-ceremony')).toBeHidden();
  await expect(page.locator('.palace-tag[data-state="SLEEPING"]:visible')).toHaveCount(9);
});

test('night falls by the clock and on an adjourned court, and the palace shows through it', async ({
  page,
  openCourt,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await setHour(page, 12);
  const court = await openCourt();
  await expect(page.locator('.palace[data-drawn]')).toBeVisible();
  const darkShare = () =>
    page.locator('.palace canvas').evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, at) => at % 4 === 0 && red < 60).length / (data.length / 4);
    });
  const byDay = await darkShare();
  await setHour(page, 23);
  // Night that covered the palace, instead of tinting it, would leave no dark outline.
  await expect.poll(darkShare).toBeGreaterThan(byDay + 0.02);
  await setHour(page, 9);
  await expect.poll(darkShare).toBe(byDay);
  await court.post('/api/court/adjourn');
  await expect.poll(darkShare).toBeGreaterThan(byDay + 0.02);
});

test('with reduced motion nothing moves, and a change of state still shows', async ({ page, openCourt }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await setHour(page, 23);
  const court = await openCourt({ script: hang });
  await expect(tag(page, 'chancellor')).toBeVisible();
  const still = await picture(page);
  await frames(page, 40);
  expect((await picture(page)) === still).toBe(true);
  await court.issue('Think.', SIMPLE);
  await expect(tag(page, 'chancellor')).toHaveAttribute('data-state', 'THINKING');
  expect((await picture(page)) === still).toBe(false);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true });
  test('the whole palace shows, a tap picks an official and a pinch zooms', async ({ page, openCourt }) => {
    await openCourt();
    for (const room of ['Revenue', 'Jail']) await expect(plaque(page, room)).toBeInViewport({ ratio: 1 });
    const { x, y, width } = await plaque(page, 'Rites').boundingBox();
    await page.touchscreen.tap(x + width / 2 + 23, y + 40);
    await expect(tag(page, 'rites')).toHaveClass(/ringed/);
    await page.keyboard.press('Escape');

    const pixelsAcross = () => page.locator('.palace canvas').evaluate((canvas: HTMLCanvasElement) => canvas.width);
    const touch = await page.context().newCDPSession(page);
    for (const [type, reach] of [
      ['touchStart', 30],
      ['touchMove', 32],
      ['touchMove', 48],
    ] as const)
      await touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [-reach, reach].map((by) => ({ x: 195 + by, y: 90 })),
      });
    await expect.poll(pixelsAcross).toBe(390);
  });

  test('every door is large enough for a finger, and a delivered file opens from its edge', async ({
    page,
    openCourt,
  }) => {
    const court = await openCourt({
      script: turns({
        rites: [['a.md', 'b.md', 'c.md'].map((path) => call('write_file', { path, content: path })), 'Done.'],
      }),
    });
    await court.run('Write.', { ...SIMPLE, official: 'rites' });
    await expect(door(page, 'a.md')).toBeAttached();
    const shortSides = (name: string) =>
      door(page, name).evaluateAll((all: HTMLElement[]) =>
        all.map((one) => Math.min(one.offsetWidth, one.offsetHeight)),
      );
    expect(Math.min(...(await shortSides('')))).toBeGreaterThanOrEqual(24);
    expect(await shortSides('open the file')).toEqual([40]);
    await door(page, 'a.md').tap({ position: { x: 38, y: 38 } });
    await expect(page).toHaveURL(/files\/a\.md/);
  });

  test('a tap goes through a door', async ({ page, openCourt }) => {
    await openCourt();
    await door(page, 'Library').tap();
    await expect(page).toHaveURL(/#\/vault$/);
  });
});

test.describe('in Taiwan', () => {
  test.use({ locale: 'zh-TW' });
  test('plaques and names are in Traditional Chinese', async ({ page, openCourt }) => {
    await openCourt();
    await expect(plaque(page, '藏書閣')).toBeVisible();
    await expect(tag(page, 'rites')).toHaveText('禮部');
  });
});
