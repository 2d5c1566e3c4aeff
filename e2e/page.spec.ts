import { createServer } from 'node:http';
import type { WebSocketRoute } from '@playwright/test';
import { call, expect, test, turns } from './support/fixtures.ts';
import { approvalDialog, conversation, edictBox, issueInPage, memorialHead } from './support/story.ts';

const rows = (page) => page.getByRole('region', { name: 'Memorials' }).locator('.archive-row');

/** Another site, which counts who comes to it. */
async function otherSite() {
  const visits: string[] = [];
  const server = createServer((request, response) => response.end(String(visits.push(request.url))));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
  return { visits, url: `http://127.0.0.1:${server.address().port}` };
}

test('the printed link signs in and leaves the address; a wrong token is refused', async ({ page, openCourt }) => {
  const court = await openCourt();
  await expect(edictBox(page)).toBeVisible();
  expect(page.url()).not.toContain(court.token);
  await page.goto(`${court.url}/#token=wrong`);
  await expect(page.getByRole('alert')).toContainText('refused');
  await page.getByLabel('Link or access token').fill(court.link);
  await page.keyboard.press('Enter');
  await expect(page.getByText('The court awaits your first edict')).toBeVisible();
});

test("the Enter that confirms an input method's text does not send", async ({ page, context, openCourt }) => {
  const court = await openCourt();
  await edictBox(page).focus();
  const devtools = await context.newCDPSession(page);
  const enter = (code: number) =>
    devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: code });
  await devtools.send('Input.imeSetComposition', { text: 'ni hao', selectionStart: 6, selectionEnd: 6 });
  await enter(13);
  await devtools.send('Input.insertText', { text: '你好' });
  // Safari's order: the composition has ended, and only the key code tells.
  await enter(229);
  await page.keyboard.insertText('！');
  await page.keyboard.press('Enter');
  await expect(conversation(page)).toContainText('As you command.');
  expect((await court.get('/api/edicts')).summaries.map(({ title }) => title)).toEqual(['你好！']);
});

for (const [way, edicts] of [
  ['the missed events', 10],
  ['a snapshot', 90],
] as const) {
  test(`a hidden tab whose socket dropped catches up by ${way}, with nothing doubled`, async ({ page, openCourt }) => {
    let line: WebSocketRoute;
    let cut = false;
    await page.routeWebSocket(/socket\.io/, (socket) => {
      line = socket;
      if (cut) socket.close();
      else socket.connectToServer();
    });
    const hide = (hidden: boolean) =>
      page.evaluate(
        `Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true }); document.dispatchEvent(new Event('visibilitychange'))`,
      );
    const court = await openCourt({
      files: { 'a.txt': 'a' },
      script: turns({
        chancellor: [({ latest }) => `Echo of ${latest}`],
        works: [call('delete_file', { path: 'a.txt' }), 'Done.'],
      }),
    });
    const chatter = (count: number) => Promise.all(Array.from({ length: count }, () => court.run('Hello')));
    const id = await issueInPage(page, 'Hello');
    await court.settled(id);

    await hide(true);
    await chatter(30);
    await court.post(`/api/edicts/${id}/follow-up`, { text: 'while hidden' });
    await court.settled(id);
    cut = true;
    await line.close();
    await chatter(edicts);
    await court.post(`/api/edicts/${id}/follow-up`, { text: 'while cut off' });
    await court.issue('Remove it', { official: 'works' });
    await court.approvals();
    cut = false;
    await expect(page).toHaveTitle(/^\(1\)/);
    await hide(false);

    await expect(approvalDialog(page)).toContainText('a.txt');
    await expect(conversation(page).locator('.reply')).toHaveText([/Hello/, /while hidden/, /while cut off/]);
    await expect(conversation(page).locator('.edict')).toHaveCount(3);
  });
}

test('markup in a reply is text: nothing runs or loads', async ({ page, openCourt }) => {
  const site = await otherSite();
  const marks = [
    '<script>window.ran = 1</script>',
    `<img src="${site.url}/a" onerror="window.ran = 1">`,
    '[press](javascript:window.ran=1)',
    `![pixel](${site.url}/b.png)`,
  ];
  await openCourt({ script: () => `${marks.join('\n\n')}\n\n**Bold** &amp; [safe](${site.url}/c)` });
  await issueInPage(page, 'Hello');
  const words = conversation(page).locator('.reply .markdown');
  for (const mark of [...marks, 'Bold & safe']) await expect(words).toContainText(mark);
  await expect(words.locator('img, script')).toHaveCount(0);
  await expect(words.getByRole('link')).toHaveText(['safe']);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(site.visits).toEqual([]);
});

test('a reply shows a picture of the project, and its links and those of a report open files', async ({
  page,
  openCourt,
}) => {
  const report = call('write_file', { path: 'out/报告.md', content: 'From [the ledger](../in/ledger.txt).' });
  const court = await openCourt({
    files: {
      'in/ledger.txt': 'Nine barges',
      'in/a b.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
    },
    script: ({ results }) => (results.length ? 'See [the report](out/报告.md). ![Chart](in/a%20b.svg)' : report),
  });
  const { id } = await court.run('Report', { official: 'rites' });
  await page.goto(`${court.url}/#/memorials/${id}`);
  await expect(conversation(page).getByRole('img', { name: 'Chart' })).toHaveJSProperty('naturalWidth', 7);
  // Pressed by key, since the previews that are still loading may move a link from under the mouse.
  await page.getByRole('link', { name: 'the report' }).press('Enter');
  await page.locator('.files').getByRole('link', { name: 'the ledger' }).press('Enter');
  await expect(page.getByText('Nine barges')).toBeVisible();
});

test('Markdown that nests without end is still shown', async ({ page, openCourt }) => {
  await openCourt({ script: ({ turn }) => `${'> '.repeat(turn ? 20_000 : 1000)}Depth ${turn}` });
  await issueInPage(page, 'Hello');
  const deepest = conversation(page).getByText('Depth 0');
  await expect(deepest).toBeVisible();
  expect((await deepest.boundingBox()).width).toBeGreaterThan(100);
  await page.getByLabel('Follow-up').fill('Deeper');
  await page.keyboard.press('Enter');
  await expect(conversation(page).locator('.reply').last()).toContainText('Depth 1');
});

test('tables, images and HTML are previewed, the HTML in isolation', async ({ page, openCourt }) => {
  const site = await otherSite();
  const made = {
    'grain.csv': 'port;barges\nSuzhou;9\n',
    'seal.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>',
    'page.html': `<h1>Canal</h1><img src="${site.url}/a"><script>document.querySelector('h1').textContent = 'Ran'</script>`,
  };
  const writes = Object.entries(made).map(([path, content]) => call('write_file', { path, content }));
  const court = await openCourt({ script: turns({ works: [writes, 'Done.'] }) });
  const { id } = await court.run('Make them', { official: 'works' });
  const open = (path: string) => page.goto(`${court.url}/#/memorials/${id}/files/${path}`);
  await open('grain.csv');
  await expect(page.getByRole('cell', { name: 'Suzhou' })).toBeVisible();
  await open('seal.svg');
  await expect(page.getByRole('img', { name: 'seal.svg' })).toHaveJSProperty('naturalWidth', 40);
  await open('page.html');
  await expect(page.frameLocator('iframe').getByRole('heading')).toHaveText('Canal');
  await expect(page.frameLocator('iframe').locator('img')).toHaveJSProperty('complete', true);
  expect(site.visits).toEqual([]);
});

test('the archive pages, searches and filters; addresses survive reload and Back', async ({ page, openCourt }) => {
  const court = await openCourt();
  await court.run('江南漕运粮草告急', { official: 'war' });
  await Promise.all(Array.from({ length: 29 }, () => court.run('Hello')));
  await expect(rows(page)).toHaveCount(25);
  await page.getByRole('button', { name: 'Show older' }).click();
  await expect(rows(page)).toHaveCount(30);
  await page.getByRole('combobox', { name: 'Status' }).selectOption('failed');
  await page.getByRole('button', { name: 'Clear the search' }).click();
  await page.getByRole('combobox', { name: 'Official' }).selectOption('war');
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole('combobox', { name: 'Official' }).selectOption('');
  // Or the row of the last filter could pass for that of the search.
  await expect(rows(page).nth(1)).toBeVisible();
  await page.getByRole('searchbox').fill('粮草');
  await expect(rows(page)).toHaveCount(1);
  await edictBox(page).fill('Unsent words');

  await rows(page).click();
  await page.getByRole('link', { name: 'Decision tree' }).click();
  await page.reload();
  await expect(page.getByRole('link', { name: 'Decision tree' })).toHaveAttribute('aria-current', 'page');
  await expect(memorialHead(page)).toContainText('江南漕运粮草告急');
  await page.goBack();
  await page.goBack();
  await expect(edictBox(page)).toHaveValue('Unsent words');
  await page.goto(`${court.url}/#/memorials/gone`);
  await expect(page.getByText('This memorial is not in the archive')).toBeVisible();
});

test('the treasury adds up, and an unknown price is not shown as zero', async ({ page, openCourt }) => {
  const court = await openCourt();
  await court.run('Hello');
  await court.run('Count the barges', { official: 'revenue' });
  const { total } = await court.get('/api/treasury');
  await page.getByRole('link', { name: 'Treasury' }).click();
  await expect(page.getByRole('button', { name: /^Tokens/ })).toContainText(
    String(total.inputTokens + total.outputTokens),
  );
  await expect(page.getByRole('list', { name: 'By official' })).toContainText('Revenue');
  await expect(page.getByRole('list', { name: 'By day' }).getByRole('listitem')).toHaveCount(1);
  await page.getByRole('button', { name: /^Money/ }).click();
  await expect(page.getByRole('list', { name: 'By edict' }).getByRole('listitem')).toHaveText([
    /cost unknown/,
    /cost unknown/,
  ]);
});
