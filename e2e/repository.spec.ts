import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../server/package.ts';
import { pass } from '../tests/support/review.ts';
import { call, delegate, expect, test, turns } from './support/fixtures.ts';
import { issueInPage, memorialHead } from './support/story.ts';

const SOURCE = 'money.js';
const CHECK = 'npm test';
const FAILING = 'loses no cent';
const edit = (old: string, changed: string) => call('edit_file', { path: SOURCE, old, new: changed });
const WRONG_FIX = edit('() => share', '(_, index) => share + (index > cents % people ? 1 : 0)');
const RIGHT_FIX = edit('index > cents', 'index < cents');

/** A hash of every file under .git: history, index, refs and settings. */
const gitState = (workspace: string) =>
  readdirSync(join(workspace, '.git'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => `${path} ${createHash('sha1').update(readFileSync(path)).digest('hex')}`);

test('in a git repository, a wrong fix is sent back by the check, and undo leaves git and own work alone', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({
    script: turns({
      chancellor: [
        delegate('works', 'Make the failing test pass.', { criteria: 'No test is changed.', check: CHECK }),
        'The test passes.',
      ],
      works: [call('read_file', { path: SOURCE }), WRONG_FIX, 'Fixed.', RIGHT_FIX, 'The comparison was reversed.'],
      censor: [pass('The tests pass and none was changed.')],
      historian: [`The code is in ${SOURCE}.`],
    }),
  });
  const cwd = court.workspace;
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd }).toString();
  const testsPass = () => spawnSync(CHECK, { cwd, shell: true }).status === 0;
  cpSync(packagePath('assets/sample-workspace/abacus'), cwd, { recursive: true });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--no-gpg-sign', '-m', 'Start');
  court.write(SOURCE, `// Not yet committed.\n${court.read(SOURCE)}`);
  const before = { source: court.read(SOURCE), status: git('status', '--short'), git: gitState(cwd) };
  expect(testsPass()).toBe(false);

  const id = await issueInPage(page, 'Make this failing test pass');
  await expect(memorialHead(page)).toContainText('Completed');
  expect(await court.events(id, 'approval_request')).toEqual([]);
  expect(testsPass()).toBe(true);
  expect(court.model.requests.findLast(({ official }) => official === 'works').latest).toContain(FAILING);

  await page.getByRole('link', { name: SOURCE }).click();
  await expect(page.getByText('1 line added, 1 removed')).toBeVisible();
  await expect(page.getByRole('insertion').filter({ hasText: 'index < cents' }).last()).toBeVisible();

  await page.goto(`${court.url}/#/memorials/${id}/review`);
  await expect(page.getByRole('region', { name: 'Reviews' })).toContainText(
    /No test is changed.*Round 1Failed.*Round 2PassedCensor/s,
  );

  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('1 file restored')).toBeVisible();
  const untouched = gitState(cwd);
  expect({ source: court.read(SOURCE), status: git('status', '--short'), git: untouched }).toEqual(before);
});
