import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { call, delegate, expect, finish, test, turns } from './support/fixtures.ts';
import { conversation, memorialHead, treeOf } from './support/story.ts';

const HOSTILE =
  '</script><script>document.title = "ran"</script><img src="https://example.invalid/a.png" onerror="document.title = 1">';
const REPLY = `Seven jars. ${HOSTILE}\n\n![Far](https://example.invalid/b.png) [Go](javascript:alert(1))`;

test('a memorial is read over, exported, and plays from the file alone with its text as text', async ({
  page,
  openCourt,
  browser,
}, testInfo) => {
  const court = await openCourt({
    files: { 'jars.txt': 'Cellar code 4417' },
    script: turns({
      chancellor: [delegate('works', 'Count the jars'), finish(REPLY, { files: ['count.md'] })],
      works: [
        call('read_file', { path: 'jars.txt' }),
        call('write_file', { path: 'count.md', content: `# Jars counted\n\n${REPLY}` }),
        'Seven',
      ],
    }),
  });
  const { id } = await court.run('How many jars?');
  await page.goto(`${court.url}/#/memorials/${id}`);
  await memorialHead(page).getByRole('button', { name: 'Export' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export a replay' });
  const contents = dialog.getByRole('region', { name: 'What the file holds' });
  await expect(contents).toContainText('Seven jars.');
  await expect(contents).not.toContainText('Jars counted');
  await dialog.getByRole('checkbox', { name: /^Files made or changed/ }).press('Space');
  await expect(contents).toContainText('Jars counted');
  await expect(contents).not.toContainText('4417');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('button', { name: 'Download' }).click(),
  ]);
  const file = testInfo.outputPath(download.suggestedFilename());
  await download.saveAs(file);
  await page.close();
  await court.stop();

  const viewer = await browser.newPage({ locale: 'zh-CN' });
  const faults: string[] = [];
  viewer.on('request', (request) => /^(data|file):/.test(request.url()) || faults.push(request.url()));
  viewer.on('pageerror', (error) => faults.push(error.message));
  // The content security policy tells here of whatever it had to stop.
  viewer.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await viewer.goto(pathToFileURL(file).href);
  await expect(viewer.locator('.palace[data-drawn]')).toBeVisible();
  await expect(viewer.getByRole('slider')).not.toHaveValue('0');
  await viewer.getByRole('slider').press('End');
  await expect(viewer.getByRole('region', { name: '对话' })).toContainText(HOSTILE);

  await viewer.getByRole('button', { name: 'English' }).click();
  await expect(conversation(viewer)).toContainText('![Far](https://example.invalid/b.png)');
  await viewer.getByRole('link', { name: 'Decision tree' }).click();
  await treeOf(viewer)
    .getByRole('link', { name: /read_file/ })
    .last()
    .click();
  await expect(viewer.getByRole('region', { name: 'Details of the step' })).toContainText(/jars\.txt.*\[…\]/);
  await viewer.getByRole('link', { name: 'Files', exact: true }).click();
  await expect(viewer.getByRole('heading', { name: 'Jars counted' })).toBeVisible();
  await expect(viewer.getByRole('button', { name: /Undo|Download|Export/ })).toHaveCount(0);
  await expect(viewer).toHaveTitle('How many jars? · Vermilion');

  // A blank page has no storage, like the frame in which a mail or chat program shows a file.
  await viewer.goto('about:blank');
  await viewer.setContent(readFileSync(file, 'utf8'));
  await expect(viewer.getByRole('slider')).toBeVisible();
  expect(faults).toEqual([]);
  await viewer.close();
});
