import { cpSync } from 'node:fs';
import { packagePath } from '../server/package.ts';
import { call, delegate, expect, test, turns } from './support/fixtures.ts';
import { approvalDialog, issueInPage, memorialHead } from './support/story.ts';

const run = (command: string) => call('run_command', { command });
const toWorks = { official: 'works' };

test('where every command is asked for, one rule covers a test run and its check, until it is revoked', async ({
  page,
  openCourt,
}) => {
  const fix = { path: 'money.js', old: '() => share', new: '(_, index) => share + (index < cents % people ? 1 : 0)' };
  const court = await openCourt({
    settings: { commands: { ask: 'always' } },
    script: turns({
      chancellor: [delegate('works', 'Make the failing test pass.', { check: 'npm test' }), 'The test passes.'],
      works: [run('npm test'), call('edit_file', fix), 'The odd cents are now handed out.'],
      censor: [call('verdict', { pass: true, feedback: 'The tests pass.' })],
      historian: ['The code is in money.js.'],
    }),
  });
  cpSync(packagePath('assets/sample-workspace/abacus'), court.workspace, { recursive: true });
  const before = court.read('money.js');
  const id = await issueInPage(page, 'Make this failing test pass');

  await expect(approvalDialog(page)).toContainText('npm test');
  await page.getByLabel('The rule covers').selectOption({ label: 'npm test … (any arguments)' });
  await page.getByRole('button', { name: 'Always in this project' }).click();
  await court.settled(id);
  await expect(memorialHead(page)).toContainText('Completed');
  expect(await court.events(id, 'approval_request')).toHaveLength(1);
  const tests = (await court.events(id, 'tool_finished')).filter(({ payload }) =>
    payload.output.includes('node --test'),
  );
  expect(tests.map(({ payload }) => payload.outcome)).toEqual(['error', 'ok']);

  await page.getByRole('link', { name: 'money.js' }).click();
  await expect(page.getByRole('insertion').filter({ hasText: 'index < cents % people' }).last()).toBeVisible();
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('1 file restored')).toBeVisible();
  expect(court.read('money.js')).toBe(before);

  await page.goto(`${court.url}/#/settings/rules`);
  await page
    .getByRole('row', { name: /npm test/ })
    .getByRole('button', { name: 'Revoke' })
    .click();
  await expect(page.getByText('Every high-risk call is put to you')).toBeVisible();
  expect(await court.get('/api/rules')).toEqual([]);
});

test('without a sandbox the approval says so and offers no rule, and output streams in', async ({
  page,
  openCourt,
}) => {
  const command = 'echo step $((20 + 1)); until [ -e seen ]; do sleep 0.05; done';
  const court = await openCourt({
    settings: { commands: { sandbox: false } },
    script: turns({ works: [run(command), 'Done.'] }),
  });
  const id = await court.issue('Count', toWorks);
  await page.goto(`${court.url}/#/memorials/${id}`);
  await expect(approvalDialog(page)).toContainText('No sandbox: it is turned off in the settings');
  await expect(approvalDialog(page)).toContainText('every command is asked for');
  await expect(page.getByRole('button', { name: 'Allow for this edict' })).toBeHidden();
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(page.getByText('step 21').first()).toBeVisible();
  court.write('seen', '');
  await expect(memorialHead(page)).toContainText('Completed');
});
