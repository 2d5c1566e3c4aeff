import { expect, test } from './support/fixtures.ts';
import { edictBox } from './support/story.ts';

test('a view that is first opened while the server is away loads once it is back', async ({ page, openCourt }) => {
  const court = await openCourt();
  await expect(page.getByText('The court awaits your first edict')).toBeVisible();
  await court.stop('SIGKILL');
  await expect(page.getByText('reconnects by itself')).toBeVisible();
  await page.getByRole('link', { name: 'Vault' }).click();
  await expect(page.getByText('Loading…')).toBeVisible();
  await court.start();
  await expect(page.getByText('The vault is empty')).toBeVisible();
});

test('a view that an upgrade has removed says so, and a reload mends it', async ({ page, openCourt }) => {
  await openCourt();
  await expect(edictBox(page)).toBeVisible();
  await page.route(/VaultPage.*\.js/, (route) => route.fulfill({ status: 404 }));
  await page.getByRole('link', { name: 'Vault' }).click();
  await expect(page.getByRole('alert')).toContainText('stopped or upgraded');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByText('The vault is empty')).toBeVisible();
});
