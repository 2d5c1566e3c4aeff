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

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('a wrong key is told once, and leads to the model settings', async ({ page, openCourt }) => {
    await openCourt({
      provider: { apiKeyEnv: 'LOCAL_KEY' },
      env: { LOCAL_KEY: 'a-wrong-key-0123' },
      script: () => ({ error: { status: 401, message: 'Incorrect key' } }),
    });
    await page.getByRole('textbox', { name: '圣旨' }).fill('你好');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('button', { name: '重试' })).toBeVisible();
    await expect(page.getByText('拒绝了 LOCAL_KEY 中的密钥')).toHaveCount(1);
    await page.getByRole('link', { name: '打开模型设置' }).click();
    await expect(page.getByLabel('LOCAL_KEY 的新值')).toBeVisible();
  });

  test('a fault in court.yaml is told by its line', async ({ page, openCourt }) => {
    const court = await openCourt();
    await page.goto(`${court.url}/#/settings/file`);
    await page.getByLabel('court.yaml 的内容').fill('budget:\n  usd: lots');
    await page.getByRole('button', { name: '保存' }).click();
    await expect(page.getByRole('alert')).toContainText('第 2 行：budget.usd：应为数字');
  });
});
