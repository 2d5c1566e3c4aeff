import { readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures.ts';
import {
  approvalDialog,
  conversation,
  issueInPage,
  memorialHead,
  OLD_DRAFT,
  openSteps,
  REPORT,
  STORY_EDICT,
  seatOf,
  storyFiles,
  storyScript,
  totalOf,
  treeOf,
} from './support/story.ts';

const story = { files: storyFiles, script: storyScript() };
const thisYear = totalOf(storyFiles['revenue/q1-2026.csv']).toLocaleString('en');

test('the Q1 edict becomes a report once the emperor approves, and can be undone', async ({ page, openCourt }) => {
  const court = await openCourt(story);
  await page.getByRole('button', { name: STORY_EDICT }).click();
  await expect(page.getByRole('textbox', { name: 'Edict' })).toBeFocused();
  await page.keyboard.press('Enter');

  await expect(approvalDialog(page)).toContainText('Rites asks to delete a file');
  await expect(approvalDialog(page)).toContainText(OLD_DRAFT);
  await expect(approvalDialog(page)).toContainText('the old draft is no longer needed');
  await expect(page).toHaveTitle(/^\(1\)/);
  await expect(seatOf(page, 'Rites')).toHaveAccessibleName(/Needs you. Asks to delete a file/);
  await expect(seatOf(page, 'Chancellor')).toHaveAccessibleName(/Waiting for Rites/);
  expect(court.read(OLD_DRAFT)).toBeDefined();
  await page.getByRole('button', { name: 'Approve', exact: true }).click();

  await expect(memorialHead(page)).toContainText('Completed');
  await expect(page).toHaveTitle('Vermilion');
  await expect(conversation(page).getByRole('cell', { name: thisYear })).toBeVisible();
  expect(court.read(OLD_DRAFT)).toBeUndefined();
  expect(court.read(REPORT)).toContain(thisYear);

  await conversation(page)
    .getByRole('link', { name: `${REPORT} new` })
    .click();
  await expect(page.getByRole('heading', { name: 'Q1 revenue', exact: true })).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toBe(court.read(REPORT));
  await page.getByRole('button', { name: 'Changes' }).click();
  await expect(page.locator('.files ins').first()).toHaveText('# Q1 revenue');

  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('2 files restored')).toBeVisible();
  expect(court.read(REPORT)).toBeUndefined();
  expect(court.read(OLD_DRAFT)).toBe(storyFiles[OLD_DRAFT]);
});

test('a rejection keeps the file, and its reason reaches the official', async ({ page, openCourt }) => {
  const court = await openCourt(story);
  await issueInPage(page, STORY_EDICT);
  await approvalDialog(page).getByLabel('Reason for rejecting').fill('Keep it for the auditors');
  await page.getByRole('button', { name: 'Reject' }).click();

  await expect(memorialHead(page)).toContainText('Completed');
  await expect(conversation(page).locator('.reply')).toContainText('Keep it for the auditors');
  expect(court.read(OLD_DRAFT)).toBe(storyFiles[OLD_DRAFT]);
  expect(court.read(REPORT)).toContain(thisYear);

  await openSteps(page);
  await conversation(page)
    .getByRole('link', { name: /You rejected delete_file/ })
    .click();
  await expect(page.getByRole('region', { name: 'Details of the step' })).toContainText('Keep it for the auditors');
});

test('a memorial replays without a model call, and a step of it can be tried again', async ({ page, openCourt }) => {
  const court = await openCourt(story);
  const id = await issueInPage(page, STORY_EDICT);
  await court.decide('approve');
  await court.settled(id);
  const asked = court.model.requests.length;
  const waitedAt = (await court.events(id)).findIndex(({ type }) => type === 'approval_request');

  await page.getByRole('link', { name: 'Decision tree' }).click();
  await page.getByRole('button', { name: 'Replay' }).click();
  await page.getByRole('slider').fill(String(waitedAt));
  await expect(seatOf(page, 'Rites')).toHaveAccessibleName(/Needs you/);
  await expect(treeOf(page).getByRole('link', { name: /delete_file Needs you/ })).toBeAttached();
  await expect(approvalDialog(page)).toBeHidden();
  await page.getByRole('slider').fill('0');
  await expect(treeOf(page).getByRole('link')).toHaveCount(1);
  await page.getByRole('button', { name: '8×' }).click();
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(memorialHead(page)).toContainText('Completed');
  await page.getByRole('button', { name: 'Leave the replay' }).click();
  expect(court.model.requests.slice(asked).filter(({ official }) => official)).toEqual([]);

  await treeOf(page)
    .getByRole('link', { name: /^Answers.*Both quarters/ })
    .click();
  await expect(page.getByRole('region', { name: 'Details of the step' })).toContainText(
    '100 tokens in (0 cached), 20 out',
  );
  await expect(page.locator('.seat[data-highlighted="true"]')).toHaveText(/Revenue/);
  await page.getByRole('button', { name: 'Try again from here' }).click();
  await page.getByLabel('What should be different?').fill('Round to thousands');
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await expect
    .poll(() => court.model.requests.slice(asked).find(({ official }) => official === 'revenue')?.latest)
    .toContain('Round to thousands');
  await expect(page.locator('a', { hasText: 'Tried again from an earlier memorial' })).toHaveAttribute(
    'href',
    `#/memorials/${id}`,
  );
});

test('undo spares an unticked file, and what it removed can still be downloaded', async ({ page, openCourt }) => {
  const court = await openCourt(story);
  const id = await issueInPage(page, STORY_EDICT);
  await court.decide('approve');
  await court.settled(id);
  const report = court.read(REPORT);
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await page.getByRole('checkbox', { name: OLD_DRAFT }).uncheck();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('1 file restored')).toBeVisible();
  expect([court.read(REPORT), court.read(OLD_DRAFT)]).toEqual([undefined, undefined]);

  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('link', { name: `${REPORT} undone` }).click();
  await page.getByRole('button', { name: 'Preview' }).click();
  await expect(page.getByRole('heading', { name: 'Q1 revenue', exact: true })).toBeVisible();
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toBe(report);
});
