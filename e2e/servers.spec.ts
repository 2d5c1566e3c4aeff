import { filesIn, Outcome } from '../bench/jobs/outcome.ts';
import { chooseJobs } from '../bench/jobs/run/catalogue.ts';
import { prove } from '../bench/jobs/run/prove.ts';
import { packagePath } from '../server/package.ts';
import { call, expect, test, turns, waitFor } from './support/fixtures.ts';

const VITE = `node ${packagePath('node_modules/vite/bin/vite.js')}`;

test('a development server is previewed, reloads on an edit, and is kept and stopped', async ({ page, openCourt }) => {
  const reached = { preview: false };
  const edit = call('edit_file', { path: 'index.html', old: 'Spring', new: 'Autumn' });
  const court = await openCourt({
    files: { 'index.html': '<!doctype html><h1>Spring</h1>' },
    settings: { commands: { readable: [packagePath('node_modules')] } },
    script: turns({
      works: [
        call('run_command', { command: VITE, background: true, seconds: 40 }),
        () => waitFor(() => reached.preview).then(() => edit),
        'The page is ready.',
      ],
    }),
  });
  const id = await court.issue('Build the page', { official: 'works' });
  await page.goto(`${court.url}/#/memorials/${id}`);
  const card = page.getByRole('list', { name: 'Background commands' });
  await card.getByLabel('Keep after the edict').click();
  await expect(card.getByLabel('Keep after the edict')).toBeChecked();

  const connected = page.context().waitForEvent('console', (message) => message.text() === '[vite] connected.');
  const [preview] = await Promise.all([page.waitForEvent('popup'), card.getByText('Open port 5173').click()]);
  await expect(preview.getByRole('heading')).toHaveText('Spring');
  expect(await preview.evaluate(() => [localStorage.length, opener])).toEqual([0, null]);
  await connected;
  reached.preview = true;
  await expect(preview.getByRole('heading')).toHaveText('Autumn');

  await court.settled(id);
  await page.reload();
  await card.getByText('Output').click();
  await expect(card).toContainText('page reload');
  await card.getByRole('button', { name: 'Stop' }).click();
  await expect(card).toBeHidden();
});

const [JOB] = chooseJobs(['mend-layout']);

test('the checker of the layout job fails each fault for its own reason', async () => {
  expect(await prove(JOB)).toEqual([
    expect.stringMatching(/Spring teas.*Silver Needle/),
    'at 390 pixels, Spring teas cannot be seen',
    expect.stringMatching(/pixels, Iron Goddess.*Silver Needle/),
    'index.html is missing',
  ]);
});

test('an official builds a page, starts it, sees it and mends it, with no approval', async ({ openCourt }) => {
  const write = (path: string) => call('write_file', { path, content: JOB.right.files[path] });
  const look = [
    call('browser', { action: 'open', url: 'http://localhost:4173/', width: 390 }),
    call('browser', { action: 'screenshot' }),
  ];
  const start = call('run_command', { command: 'node serve.mjs', background: true, seconds: 40 });
  const works = [
    [write('index.html'), start],
    [...look, call('read_file', { path: 'site.css' })],
    [write('site.css'), ...look],
    'Mended.',
  ];
  const court = await openCourt({ files: JOB.files, script: turns({ works }) });
  const given = filesIn(court.workspace);
  const { id, status, reply } = await court.run(JOB.asks[0], { official: 'works' });
  expect([status, await court.events(id, 'approval_request')]).toEqual(['completed', []]);
  const [before, after] = court.model.requests.at(-1).pictures;
  expect(before.equals(after)).toBe(false);
  await JOB.check(new Outcome(court.workspace, given, [reply]));
});
