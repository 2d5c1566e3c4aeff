import { join } from 'node:path';
import { call, expect, test, turns } from './support/fixtures.ts';
import { button, card } from './support/locators.ts';
import { projectButton } from './support/projects.ts';
import { edictBox, issueInPage } from './support/story.ts';

test('a new project has its own memorials, instructions, memories and routines', async ({ page, openCourt }) => {
  const court = await openCourt({ settings: { schedules: { Rounds: { text: 'Walk', cron: '0 0 1 1 *' } } } });
  const tab = (name: string) => page.getByRole('link', { name }).first().click();
  await court.run('At home');
  await court.post('/api/memories', [
    { text: 'Tea, not coffee' },
    { text: 'The mill leaks', workspace: court.workspace },
  ]);
  await projectButton(page).click();
  await button(page, 'New project').click();
  await page.getByLabel('Name of the new folder').fill('年报 2026');
  await page.keyboard.press('Escape');
  await button(page, 'Keep editing').click();
  await page.getByLabel('Type a name or a path').fill('nowhere');
  await expect(page.getByText('No folder here')).toBeVisible();
  await page.keyboard.press('Enter');
  await button(page, 'Create and open').click();
  await expect(page.getByText('awaits your first edict')).toBeVisible();

  await tab('Project');
  await tab('Instructions');
  await page.getByRole('textbox').fill('Sign as Wren.');
  await page.reload();
  await button(page, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await tab('Vault');
  await expect(page.locator('.vault-memory')).toHaveText([/Tea, not coffee.*Every project/]);
  await tab('Routines');
  await button(page, 'Show 1 in other projects').click();
  await expect(card(page, 'Rounds')).toBeVisible();

  await tab('Court');
  const { workspace } = await court.settled(await issueInPage(page, 'A letter'));
  expect(workspace).toBe(join(court.root, '年报 2026'));
  expect(court.model.requests.at(-1).system).toContain('Sign as Wren.');

  await page.setViewportSize({ width: 390, height: 800 });
  await expect(projectButton(page)).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Alt+P');
  await expect(page.getByLabel('Find a project')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.locator('.archive-row')).toHaveText([/At home/]);
});

test('@ names a file in an edict and a follow-up, and the file shows who changed it', async ({ page, openCourt }) => {
  const path = '报告/年度 总结.md';
  const court = await openCourt({
    files: { [path]: 'Nine barges', 'Q1 revenue.csv': 'a,b\n1,2', '.env': 'API_KEY=sk-0123456789abc' },
    script: turns({
      works: [call('read_file', { path }), call('write_file', { path, content: 'Ten barges' }), 'Done'],
    }),
  });
  await page.getByLabel('Addressed to').selectOption('works');
  await edictBox(page).fill('请改');
  await button(page, 'Name a file').click();
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([
    'Q1 revenue.csv',
    '报告',
    '年度 总结.md 报告',
  ]);
  await page.setViewportSize({ width: 390, height: 500 });
  await expect(page.getByRole('listbox')).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.keyboard.insertText('总结');
  await page.keyboard.press('Enter');
  await expect(edictBox(page)).toHaveValue(`请改@"${path}" `);
  await page.keyboard.press('Enter');
  const reply = page.getByRole('textbox', { name: /^Follow/ });
  await reply.pressSequentially('See @q1 rev');
  await page.keyboard.press('Enter');
  await expect(reply).toHaveValue('See @"Q1 revenue.csv" ');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.of(97) });
  await reply.press('Enter');
  await expect.poll(() => court.model.requests.at(-1).latest).toContain('files:\nattachments/a.txt\nQ1 revenue.csv');
  expect(court.model.requests[0].transcript).toContain(`Attached files:\n${path}`);

  await page.getByRole('link', { name: 'Project', exact: true }).click();
  await page.getByRole('option', { name: '.env' }).click();
  await expect(page.getByText('API_KEY=[key hidden]')).toBeVisible();
  await page.keyboard.type('年度');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Ten barges')).toBeVisible();
  await button(page, 'History · 1').click();
  await expect(page.locator('.revision')).toContainText('请改');
  await button(page, 'Before').click();
  await expect(page.locator('.revision .file-document')).toHaveText('Nine barges');
});
