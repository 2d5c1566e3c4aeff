import { expect, test } from './support/fixtures.ts';
import { button, card } from './support/locators.ts';

test('a template is filled in, and a standing edict is set and run', async ({ page, openCourt }) => {
  const court = await openCourt();
  const dialog = page.getByRole('dialog');
  await page.goto(`${court.url}/#/routines`);
  await button(page, 'Set up a morning briefing').click();
  await dialog.getByLabel('Time', { exact: true }).fill('07:30');
  await dialog.getByLabel('Time zone').fill('Asia/Shanghai');
  await button(dialog, 'Save').click();
  await expect(card(page, 'Morning briefing')).toContainText('Monday to Friday 07:30 · Asia/Shanghai');
  await button(page, 'Run now').click();
  await expect(page.getByRole('link', { name: /^Last/ })).toBeVisible();

  await button(page, 'Start from an example').click();
  await button(dialog, 'Save').click();
  await button(page, 'Use').click();
  await dialog.getByLabel('file', { exact: true }).fill('a.md');
  await button(dialog, 'Issue').click();
  await expect.poll(() => court.model.requests.at(-1)?.brief).toContain('Translate a.md into Chinese');
  await expect(page).toHaveURL(/memorials/);

  await page.goto(`${court.url}/#/`);
  await button(page, 'Options').click();
  await page.getByLabel('Template').selectOption('Translate a file');
  await dialog.getByLabel('file', { exact: true }).fill('b.md');
  await button(dialog, 'Put in the edict box').click();
  await expect(page.getByRole('textbox', { name: /^Edict/ })).toHaveValue(/^Translate b\.md into Chinese/);
});
