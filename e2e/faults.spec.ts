import { expect, test } from './support/fixtures.ts';
import { button, card } from './support/locators.ts';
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
    const court = await openCourt({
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

    await page.goto(`${court.url}/#/audience`);
    await card(page, '你好').getByRole('link', { name: '打开模型设置' }).click();
    await expect(page.getByLabel('LOCAL_KEY 的新值')).toBeVisible();
  });

  test('a refusal names the field, the protocol or the file, as the user knows them', async ({ page, openCourt }) => {
    const court = await openCourt();
    const alert = page.getByRole('alert');
    await page.getByRole('textbox', { name: '圣旨' }).fill('请看');
    await page.getByRole('textbox', { name: '圣旨' }).evaluate((box) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new ArrayBuffer(51 * 2 ** 20)], '账.zip'));
      box.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    });
    await button(page, '下旨').click();
    await expect(alert).toContainText('账.zip 超过了 50 MB');

    await page.goto(`${court.url}/#/settings/budget`);
    await page.getByLabel('模型调用次数').fill('0');
    await button(page, '保存').click();
    await expect(alert).toHaveText('模型调用次数：必须大于 0');

    await page.goto(`${court.url}/#/routines`);
    await button(page, '设一份早朝简报').click();
    await page.getByRole('dialog').getByLabel('章程').fill('nope');
    await button(page, '保存').click();
    await expect(alert).toHaveText(/^章程无法使用：没有名为“nope”的章程/);

    await page.goto(`${court.url}/#/settings/officials/war`);
    await page.getByRole('dialog').getByLabel('模型').fill('gpt4');
    await button(page, '保存').click();
    await expect(alert).toContainText('模型请写成 provider/model');
  });

  test('a fault in court.yaml is told by its line', async ({ page, openCourt }) => {
    const court = await openCourt();
    await page.goto(`${court.url}/#/settings/file`);
    await page.getByLabel('court.yaml 的内容').fill('budget:\n  usd: lots');
    await page.getByRole('button', { name: '保存' }).click();
    await expect(page.getByRole('alert')).toContainText('第 2 行：budget.usd：应为数字');
  });
});
