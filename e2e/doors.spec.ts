import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { call, expect, finish, handOver, hang, test, turns, waitFor } from './support/fixtures.ts';
import { door, isIn, tag } from './support/palace.ts';
import { approvalDialog, edictBox, memorialHead } from './support/story.ts';

const hint = (page: Page) => page.locator('.palace-hint');

test('rooms are doors, by mouse and by keyboard', async ({ page, openCourt }) => {
  const court = await openCourt({
    files: { 'old.txt': 'old' },
    script: turns({ rites: ['Written.'], justice: [hang], war: [call('delete_file', { path: 'old.txt' })] }),
  });
  await door(page, 'Library').hover();
  await expect(hint(page)).toHaveText('Libraryopen the vault');
  await door(page, 'Library').click();
  await expect(page).toHaveURL(/#\/vault$/);
  await page.goBack();

  await page.locator('.palace-surface').press('Tab');
  await expect(hint(page)).toHaveText('Thronewrite a request');
  await page.keyboard.press('Enter');
  await expect(edictBox(page)).toBeFocused();
  await expect(hint(page)).toBeHidden();
  await door(page, 'Revenue: open the treasury').press('Space');
  await expect(page).toHaveURL(/#\/treasury$/);
  await page.goBack();

  await court.run('A couplet', { official: 'rites', tier: 'simple' });
  const id = await court.issue('A trial', { official: 'justice', tier: 'simple' });
  await door(page, 'Rites: see past work').click();
  await expect(page.locator('.archive-row')).toHaveText([/A couplet/]);
  await door(page, 'Justice: see the work in hand').dblclick();
  await expect(page).toHaveURL(new RegExp(`#/memorials/${id}$`));

  await court.issue('Clear out', { official: 'war', tier: 'simple' });
  await page.getByRole('button', { name: 'Decide later' }).click();
  await door(page, 'Jail: see what waits').click({ position: { x: 120, y: 20 } });
  await expect(approvalDialog(page)).toBeVisible();
});

test('a file dropped on an official is attached to an edict for them', async ({ page, openCourt }) => {
  await openCourt();
  await expect(tag(page, 'censor')).toBeVisible();
  const { x, y, width } = await tag(page, 'censor').boundingBox();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['Four coins'], 'tolls.txt'));
    return transfer;
  });
  const over = { dataTransfer, clientX: x + width / 2, clientY: y - 20 };
  await page.dispatchEvent('.palace-surface', 'dragover', over);
  await expect(hint(page)).toHaveText(/^Censordrop to attach/);
  await page.dispatchEvent('.palace-surface', 'drop', over);
  await expect(page.getByLabel('Addressed to')).toHaveValue('censor');
  await expect(page.getByRole('button', { name: 'Remove tolls.txt' })).toBeVisible();
  await expect(edictBox(page)).toBeFocused();
});

test('a hand-over, a server, a draft and a delivered file show, live and in a replay', async ({
  page,
  openCourt,
}, testInfo) => {
  const seen = { handOver: false };
  const serve = call('run_command', { command: 'node serve.mjs', background: true, seconds: 40 });
  const court = await openCourt({
    files: { 'old.txt': 'old', 'serve.mjs': "(await import('node:http')).createServer().listen(4173);" },
    script: turns({
      chancellor: [handOver('works')],
      works: [
        () => waitFor(() => seen.handOver).then(() => serve),
        call('run_command', { command: 'rm old.txt' }),
        [call('write_file', { path: 'out/report.md', content: '# Q1' }), finish('Done.', { files: ['out/report.md'] })],
      ],
    }),
  });
  const [server, draft, file] = [door(page, 'Server'), door(page, 'Draft'), door(page, 'report.md')];
  const id = await court.issue('Report');
  await expect(tag(page, 'works')).toHaveText('Workstakes over');
  seen.handOver = true;
  await expect(tag(page, 'works')).toHaveText('Worksneeds your seal');
  await expect(server).toBeAttached();
  await page.getByRole('button', { name: 'Decide later' }).click();
  await expect.poll(() => isIn(page, 'works', 'Jail')).toBe(true);
  await draft.click();
  await expect(approvalDialog(page)).toContainText('old.txt');
  await court.decide('approve');
  await court.settled(id);
  await expect(file).toBeAttached();
  await expect(draft).not.toBeAttached();
  await page.reload();
  await file.click();
  await expect(page).toHaveURL(/files\/out%2Freport\.md/);

  const types = (await court.events(id)).map(({ type }) => type);
  await page.goto(`${court.url}/#/memorials/${id}`);
  await expect(server).not.toBeAttached();
  await page.getByRole('button', { name: 'Replay', exact: true }).click();
  await page.getByRole('slider').fill(String(types.indexOf('approval_request')));
  await expect(tag(page, 'works')).toHaveText('Worksneeds your seal');
  await expect(server).toBeAttached();
  await expect(file).not.toBeAttached();
  await page.getByRole('slider').fill(String(types.length - 1));
  await expect(file).toBeAttached();
  await expect(server).not.toBeAttached();

  await page.reload();
  await memorialHead(page).getByRole('button', { name: 'Export' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('dialog').getByRole('button', { name: 'Download' }).click();
  await (await download).saveAs(testInfo.outputPath('replay.html'));
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(pathToFileURL(testInfo.outputPath('replay.html')).href);
  await page.getByRole('slider').fill(String(types.indexOf('approval_request')));
  await expect.poll(() => isIn(page, 'works', 'Jail')).toBe(true);
  for (const way of [draft, door(page, 'Jail')]) {
    await way.press('Enter');
    await expect(page.getByRole('region', { name: 'Details of the step' })).toContainText('run_command');
    await page.goBack();
  }
});

test('after a reload the latest delivery that stands lies before the throne', async ({ page, openCourt }) => {
  const writes = (path: string) => [call('write_file', { path, content: path }), 'Done.'];
  const court = await openCourt({
    script: turns({ rites: writes('first.md'), works: writes('second.md'), war: ['Nothing to do.'] }),
  });
  const ids: string[] = [];
  for (const official of ['rites', 'works', 'war']) ids.push((await court.run('Go', { official, tier: 'simple' })).id);
  await page.reload();
  await expect(door(page, 'second.md')).toBeAttached();
  await court.post(`/api/edicts/${ids[1]}/undo`);
  await expect(door(page, 'first.md')).toBeAttached();
  await page.reload();
  await expect(door(page, 'first.md')).toBeAttached();
});
