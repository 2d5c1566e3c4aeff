import { expect, test } from './support/fixtures.ts';
import { button, card } from './support/locators.ts';

test('an official is appointed, edited and dismissed', async ({ page, openCourt }) => {
  const court = await openCourt();
  await page.goto(`${court.url}/#/settings/officials`);
  await button(page, 'Appoint').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Id', { exact: true }).fill('works');
  await dialog.getByLabel('Name').fill('钦天监');
  await dialog.getByLabel('Work', { exact: true }).fill('the calendar');
  await dialog.getByLabel('Instructions').fill('Count the days.');
  await dialog.getByLabel('run_command').check();
  await dialog.getByLabel('figures-report').check();
  await button(dialog, 'Look 3').click();
  await button(dialog, 'Appoint').click();
  await expect(dialog.getByRole('alert')).toContainText('exists already');
  await dialog.getByLabel('Id', { exact: true }).fill('astronomer');
  await button(dialog, 'Appoint').click();

  await button(page, 'Edit 钦天监').click();
  await dialog.getByLabel('Model').fill('local/stars');
  await button(dialog, 'Save').click();
  await expect(card(page, '钦天监')).toContainText('local/stars');
  await court.run('When?', { official: 'astronomer' });
  expect(court.model.requests[0]).toMatchObject({
    model: 'stars',
    tools: expect.arrayContaining(['run_command', 'load_skill']),
  });

  await button(card(page, '钦天监'), 'Dismiss').click();
  await expect(card(page, '钦天监')).toContainText('Dismissed');
});
