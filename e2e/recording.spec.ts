import { expect, test } from './support/fixtures.ts';
import { conversation, memorialHead, treeOf } from './support/story.ts';

test('a user with no model watches the recording up to its chart; it is marked as one and leaves no trace', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({ settings: { model: undefined, providers: {} } });
  await page.getByRole('region', { name: 'First run' }).getByRole('link', { name: 'Watch a recording' }).click();
  await expect(memorialHead(page)).toContainText('Recording');
  await expect(page.getByText('Recording: nothing is running')).toBeVisible();
  await expect(page.getByRole('slider')).not.toHaveValue('0');
  await expect(page.getByRole('region', { name: 'Replay' })).toContainText('model-played through a relay');
  await page.getByRole('button', { name: '8×' }).click();
  await expect(page.locator('.sheet .figure-chart img')).toBeVisible({ timeout: 30_000 });
  await expect(conversation(page).locator('.reply').last()).toBeVisible();

  await page.getByRole('link', { name: 'Decision tree' }).click();
  await treeOf(page).getByRole('link').last().click();
  await expect(page.getByRole('region', { name: 'Details of the step' }).getByRole('heading').first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'Try again from here' })).toBeHidden();
  await page.getByRole('button', { name: 'Leave the replay' }).click();
  await expect(page.getByRole('region', { name: 'First run' })).toBeVisible();
  expect((await court.get('/api/edicts')).summaries).toEqual([]);
});
