import { filesHolding } from '../tests/support/traces.ts';
import { call, expect, test } from './support/fixtures.ts';

const script = ({ brief, turn }) =>
  brief.startsWith('Remember') && turn === 0
    ? call('save_memory', { text: 'The user takes oolong tea', category: 'preference' })
    : 'As you command.';

test('a preference from one edict reaches the model in another after a restart, then is edited, then deleted and gone', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({ script });
  const issue = async (text: string) => {
    const asked = court.model.requests.length;
    await page.goto(`${court.url}/#/`);
    await page.getByRole('textbox', { name: /edict/i }).fill(text);
    await page.keyboard.press('Enter');
    await expect.poll(() => court.model.requests.length).toBeGreaterThan(asked);
    const [{ id }] = (await court.get('/api/edicts')).summaries;
    await court.settled(id);
    await page.getByRole('link', { name: /^Vault/ }).click();
    return { id, context: court.model.requests[asked].transcript };
  };
  const entry = page.getByRole('listitem').filter({ hasText: 'The user takes' });

  const first = await issue('Remember how I take my drink');
  await expect(entry.getByRole('link', { name: 'Memorial' })).toHaveAttribute('href', `#/memorials/${first.id}`);
  await court.restart();
  await page.reload();
  expect((await issue('Order some tea')).context).toContain('oolong');

  await entry.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('What to remember').fill('The user takes jasmine tea');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await issue('Order more tea')).context.match(/oolong|jasmine/g)).toEqual(['jasmine']);

  await entry.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('The vault is empty')).toBeVisible();
  expect((await issue('Order tea again')).context).not.toContain('<memory');
  expect([...filesHolding(court, 'oolong'), ...filesHolding(court, 'jasmin')]).toEqual([]);
});

test('the panel adds, filters, searches while typing, takes documents, exports and imports, live in another tab', async ({
  page,
  context,
  openCourt,
}) => {
  const court = await openCourt();
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto(`${court.url}/#/vault`);
  await page.bringToFront();
  await expect(page.getByText('Searching by keywords only')).toBeVisible();

  await page.getByRole('button', { name: 'Add a memory' }).click();
  await page.getByLabel('What to remember').fill('Reports go out on <b>Thursdays</b>');
  await page.getByRole('dialog').getByLabel('Category').selectOption('decision');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(other.getByText('Reports go out on <b>Thursdays</b>')).toBeVisible();

  await page.getByRole('link', { name: 'Documents' }).click();
  const file = { name: '漕运.md', mimeType: 'text/markdown', buffer: Buffer.from('# 江南\n\n漕运粮草告急。') };
  await page.locator('input[accept*=".pdf"]').setInputFiles(file);
  await expect(page.getByRole('listitem').filter({ hasText: '漕运.md' })).toContainText('1 passage');

  await page.getByRole('link', { name: 'Memories' }).click();
  const [box, entries] = [page.getByRole('searchbox', { name: 'Search the vault' }), page.locator('.vault-memory')];
  await box.pressSequentially('thurs');
  await expect(entries).toHaveText([/Thursdays.*found by words/]);
  await box.fill('粮草');
  await expect(entries).toHaveText([/漕运\.md · 江南/]);
  await page.getByLabel('Category').selectOption('decision');
  await expect(page.getByText('Nothing matches')).toBeVisible();

  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const exported = await (await downloading).path();
  await court.send('DELETE', '/api/knowledge?name=漕运.md');
  await expect(other.locator('.vault-memory')).toHaveCount(1);
  await page.locator('input[accept=".json"]').setInputFiles(exported);
  await expect(page.getByText('Imported 1; 1 already in the vault.')).toBeVisible();
  await expect(other.locator('.vault-memory')).toHaveCount(2);
});
