import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from './support/fixtures.ts';
import {
  approvalDialog,
  conversation,
  edictBox,
  issueInPage,
  STORY_EDICT,
  storyFiles,
  storyScript,
  treeOf,
} from './support/story.ts';

const story = { files: storyFiles, script: storyScript() };

async function expectAccessible(page, view: string) {
  await expect(page.getByText('Loading…')).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).analyze();
  const serious = violations.filter(
    ({ id, impact }) => id === 'region' || impact === 'serious' || impact === 'critical',
  );
  expect
    .soft(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`)),
      view,
    )
    .toEqual([]);
}

test('axe finds nothing serious in the main views, and the tree is walked by arrow keys', async ({
  page,
  openCourt,
}) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const court = await openCourt(story);
  await expectAccessible(page, 'empty court');
  const id = await issueInPage(page, STORY_EDICT);
  await expect(page.getByRole('button', { name: 'Reject' })).toBeEnabled();
  await expectAccessible(page, 'approval');
  await page.getByRole('button', { name: 'Decide later' }).click();
  await expectAccessible(page, 'waiting memorial');
  await court.decide('approve');
  await court.settled(id);

  await page.getByRole('link', { name: 'Decision tree' }).press('Enter');
  await treeOf(page).getByRole('link').first().press('Enter');
  await page.keyboard.press('End');
  await expect(treeOf(page).getByRole('link', { name: /^Answers.*Q1 against/ })).toBeFocused();
  await page.keyboard.press('Home');
  await expect(treeOf(page).getByRole('link', { name: /^Edict/ })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await expect(treeOf(page).getByRole('link', { name: /^Chancellor/ })).toBeFocused();
  await expectAccessible(page, 'tree');
  for (const address of [`memorials/${id}/files`, '', 'treasury', 'settings/browser']) {
    await page.goto(`${court.url}/#/${address}`);
    await expectAccessible(page, address);
  }
  await page.keyboard.press('/');
  await expect(edictBox(page)).toBeFocused();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('an edict is issued, approved and read', async ({ page, openCourt }) => {
    await openCourt(story);
    const expectToFit = async () =>
      expect(
        await page.evaluate('[document.documentElement.scrollWidth, document.documentElement.scrollHeight]'),
      ).toEqual([390, 844]);
    await expect(edictBox(page)).toBeInViewport({ ratio: 1 });
    await expectToFit();
    await issueInPage(page, STORY_EDICT);
    const approve = approvalDialog(page).getByRole('button', { name: 'Approve', exact: true });
    await expect(approve).toBeInViewport({ ratio: 1 });
    await approve.tap();
    await expect(conversation(page).getByRole('heading', { name: 'Q1 against last year' })).toBeInViewport();
    await expectToFit();
    await page.getByRole('link', { name: 'Files', exact: true }).tap();
    await expect(page.getByRole('heading', { name: 'Q1 revenue', exact: true })).toBeInViewport();
    await expectToFit();
    await page.getByRole('link', { name: 'Back to all memorials' }).tap();
    await expect(page.locator('.archive-row time')).toBeInViewport({ ratio: 0.99 });
  });

  test("a memory's project, a grant and a tick box are large enough for a finger", async ({ page, openCourt }) => {
    const court = await openCourt();
    await court.post('/api/memories', [{ text: 'Reports go out on Thursdays', category: 'decision' }]);
    const targets = {
      vault: '.vault-project',
      'settings/skills': '.grants > button',
      'settings/officials/war': 'dialog .check',
    };
    for (const [address, target] of Object.entries(targets)) {
      await page.goto(`${court.url}/#/${address}`);
      await expect.poll(async () => (await page.locator(target).first().boundingBox())?.height).toBeGreaterThan(32);
    }
  });
});

for (const [locale, language, archive] of [
  ['zh-CN', 'zh-Hans', '奏折'],
  ['zh-HK', 'zh-Hant', '奏摺'],
]) {
  test.describe(`in a ${locale} browser`, () => {
    test.use({ locale });

    test(`the page speaks ${language} until told otherwise`, async ({ page, openCourt }) => {
      const court = await openCourt();
      await expect(page.locator('html')).toHaveAttribute('lang', language);
      await expect(page.getByRole('heading', { name: archive })).toBeVisible();
      await page.goto(`${court.url}/#/settings/browser`);
      await page.getByRole('button', { name: 'English' }).click();
      await page.reload();
      await expect(page.getByRole('link', { name: 'Settings' })).toBeVisible();
    });
  });
}
