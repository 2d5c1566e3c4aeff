import { AxeBuilder } from '@axe-core/playwright';
import { call, expect, test, waitFor } from './support/fixtures.ts';

const publish = (topic: string, payload: string) => call('publish', { topic, payload });

test('the editor names a fault by its line, redraws the graph, keeps a draft and saves', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt();
  await page.goto(`${court.url}/#/protocols`);
  await expect(page.getByRole('link', { name: 'Parallel review' })).toBeVisible();
  await page.getByRole('button', { name: 'New protocol' }).click();
  await expect(page.getByText('No faults found.')).toBeVisible();
  await page.getByLabel('Name', { exact: true }).fill('strict');

  const source = page.getByRole('textbox', { name: 'Protocol text' });
  await source.fill('extends: code\nhats:\n  critic:\n    concurrency: 0\n');
  await expect(page.getByText('concurrency: must be at least 1')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Line 4' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();

  await source.fill('extends: code\nhats:\n  critic:\n    name: <b>Stern</b> critic\n');
  await page.reload();
  await expect(page.locator('[data-hat="critic"]')).toContainText('<b>Stern</b> critic');
  expect((await new AxeBuilder({ page }).include('.protocol-split').analyze()).violations).toEqual([]);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page).toHaveURL(/#\/protocols\/strict$/);
  expect((await court.get('/api/protocols/strict')).text).toContain('Stern');
});

test('an edict chooses a protocol, and its graph is lit while it runs', async ({ page, openCourt }) => {
  let inspected = false;
  const parts = {
    Maker: () => publish('work.submitted', 'dyke.md'),
    Reviewer: () => publish('review.passed', 'It is whole.'),
    Inspector: () => waitFor(() => inspected && publish('compliance.passed', 'It is safe.')),
    Presenter: () => publish('WORK_APPROVED', 'The dyke holds.'),
  };
  const court = await openCourt({ script: ({ system }) => parts[/Your hat: (\w+)/.exec(system)[1]]() });
  await page.getByRole('button', { name: 'Options' }).click();
  await page.getByLabel('Protocol', { exact: true }).selectOption('parallel-review');
  await page.getByRole('textbox', { name: /edict/i }).fill('Repair the dyke');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Graph and topics' }).click();

  const hat = (id: string) => page.locator(`[data-hat="${id}"]`);
  await expect(hat('reviewer')).toHaveAttribute('data-state', 'visited');
  await expect(hat('inspector')).toHaveAttribute('data-state', 'working');
  await expect(hat('presenter')).toHaveAttribute('title', /Waits for compliance.passed/);
  inspected = true;
  await expect(hat('@end')).toHaveAttribute('data-lit', 'true');
  expect(court.model.requests).toHaveLength(4);
});
