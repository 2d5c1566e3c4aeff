import { call, expect, test, turns } from './support/fixtures.ts';
import { approvalDialog, conversation, edictBox, issueInPage } from './support/story.ts';

const files = { 'a.txt': 'a', 'b.txt': 'b' };
const remove = (path: string) => call('delete_file', { path });
const removesNamed = turns({ works: [({ brief }) => remove(/\w+\.txt/.exec(brief)[0]), 'Done.'] });
const toWorks = { official: 'works' };
const settings = { commands: { ask: 'always' } };

test('two approvals survive a reload and a crash, and are decided in either order', async ({ page, openCourt }) => {
  const court = await openCourt({ files, script: turns({ works: [[remove('a.txt'), remove('b.txt')], 'Done.'] }) });
  const id = await court.issue('Tidy up', toWorks);
  await court.approvals(2);
  await page.reload();
  await expect(approvalDialog(page)).toContainText('1 of 2');
  await court.stop('SIGKILL');
  await expect(page.getByText('The server cannot be reached')).toBeVisible();
  await court.start();
  await expect(page.getByText('The server cannot be reached')).toBeHidden();

  await page.getByRole('button', { name: 'Next' }).click();
  await expect(approvalDialog(page)).toContainText('b.txt');
  // The second click falls on the approval that takes this one's place.
  await page.getByRole('button', { name: 'Approve', exact: true }).dblclick({ delay: 100 });
  await expect(approvalDialog(page)).toContainText('a.txt');
  expect((await court.get('/api/approvals')).map(({ args }) => args.path)).toEqual(['a.txt']);
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await court.settled(id);
  expect([court.read('a.txt'), court.read('b.txt')]).toEqual([undefined, undefined]);
  expect(await court.events(id, 'tool_started')).toHaveLength(2);
});

test('an approval takes no keystroke from the edict box, and is decided by keyboard', async ({ page, openCourt }) => {
  const court = await openCourt({ files, script: removesNamed });
  await edictBox(page).pressSequentially('Draft ');
  const first = await court.issue('Remove a.txt', toWorks);
  await expect(page.getByRole('button', { name: 'Approve', exact: true })).toBeEnabled();
  await page.keyboard.type('a yearly plan');
  await expect(edictBox(page)).toHaveValue('Draft a yearly plan');
  expect(await court.get('/api/approvals')).toHaveLength(1);

  await page.keyboard.press('Alt+a');
  await page.keyboard.press('Alt+y');
  await court.settled(first);
  expect(court.read('a.txt')).toBeUndefined();
  await expect(edictBox(page)).toBeFocused();

  const second = await court.issue('Remove b.txt', toWorks);
  await expect(approvalDialog(page)).toBeVisible();
  await page.keyboard.press('Alt+a');
  await page.keyboard.press('Escape');
  await expect(approvalDialog(page)).toBeHidden();
  await page.getByRole('button', { name: /1 waiting for you/ }).press('Enter');
  await expect(page.getByRole('button', { name: 'Reject' })).toBeEnabled();
  await page.keyboard.press('Alt+n');
  await court.settled(second);
  expect(court.read('b.txt')).toBe('b');
});

test('an edited call runs as edited', async ({ page, openCourt }) => {
  const court = await openCourt({ files, script: removesNamed });
  const id = await court.issue('Remove a.txt', toWorks);
  await page.getByRole('button', { name: 'Edit the call' }).click();
  await approvalDialog(page).getByLabel('path').fill('b.txt');
  await expect(approvalDialog(page).locator('.facts')).toContainText(/Before your edit.*a\.txt/);
  await page.getByRole('button', { name: 'Approve as edited' }).click();
  await court.settled(id);
  expect([court.read('a.txt'), court.read('b.txt')]).toEqual(['a', undefined]);
});

test('a command is shown with its hidden characters, and its output streams in', async ({ page, openCourt }) => {
  const command = `node -e "console.log(6*7+' so far');setTimeout(()=>{},60000)" \u202Etxt`;
  const court = await openCourt({ settings, script: turns({ works: [call('run_command', { command }), 'Done.'] }) });
  await page.getByLabel('Addressed to').selectOption('works');
  const id = await issueInPage(page, 'Count');
  await expect(approvalDialog(page)).toContainText('⟨U+202E⟩txt');
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(conversation(page)).toContainText('42 so far');
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect((await court.settled(id)).status).toBe('cancelled');
});

test('a command allowed for the edict is not asked for again', async ({ page, openCourt }) => {
  const version = call('run_command', { command: 'node --version' });
  const court = await openCourt({ settings, script: turns({ works: [version, version, 'Done.'] }) });
  const id = await court.issue('Which Node is it?', toWorks);
  await page.getByRole('button', { name: 'Allow for this edict' }).click();
  await court.settled(id);
  expect(await court.events(id, 'approval_request')).toHaveLength(1);
  expect(await court.events(id, 'tool_started')).toHaveLength(2);
});

test('a question is answered with one of its options', async ({ page, openCourt }) => {
  const ask = call('ask_emperor', { question: 'Which quarter?', options: ['Q1', 'Q2'] });
  await openCourt({ script: turns({ chancellor: [ask, ({ results }) => `Then ${results[0]} it is.`] }) });
  await issueInPage(page, 'Hello');
  await page.getByRole('dialog', { name: 'A question' }).getByRole('button', { name: 'Q2' }).click();
  await expect(conversation(page)).toContainText('Then Q2 it is.');
});

test('a waiting approval rings and notifies once the user has asked for that', async ({ page, context, openCourt }) => {
  await context.grantPermissions(['notifications']);
  await page.addInitScript(`
    window.heard = [];
    document.hasFocus = () => false;
    window.Notification = class extends Notification { constructor(title, options) { super(title, options); heard.push(title); } };
    window.OscillatorNode = class extends OscillatorNode { start(at) { super.start(at); heard.push('tone'); } };`);
  const court = await openCourt({ files, script: removesNamed });
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'This browser' }).click();
  await page.getByLabel('Ring a chime').check();
  await page.getByLabel('Show a notification').click();
  await expect(page.getByLabel('Show a notification')).toBeChecked();
  await page.evaluate('heard.length = 0');
  await court.issue('Remove a.txt', toWorks);
  await expect.poll(() => page.evaluate('heard')).toEqual(['tone', 'tone', 'Works needs you']);
});
