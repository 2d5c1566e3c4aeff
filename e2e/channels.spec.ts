import { BOT_TOKEN, startBotApi } from '../tests/channels/bot-api.ts';
import { expect, test } from './support/fixtures.ts';
import { button, card } from './support/locators.ts';

test('a bot is connected and paired, and a webhook shows its secret once', async ({ page, openCourt }) => {
  const bot = await startBotApi();
  const court = await openCourt({ settings: { telegram: { apiRoot: bot.apiRoot } } });
  await page.goto(`${court.url}/#/settings/chat`);
  await expect(page.getByRole('alert')).toContainText('TELEGRAM_BOT_TOKEN is not set');
  await button(page, 'Edit Bot token').click();
  await page.getByRole('dialog').getByLabel('Bot token').fill(BOT_TOKEN);
  await button(page, 'Save').click();
  await button(page, 'Pair a chat').click();
  bot.write(7001, await card(page, '@court_bot').locator('code').innerText());
  await expect(card(page, '@court_bot')).toContainText('Chat 7001');

  await button(page, 'Add a webhook').click();
  await page.getByLabel('Address').fill(`${bot.apiRoot}/hook`);
  await button(page, 'Save').click();
  await expect(page.getByText(/^whsec_/)).toBeVisible();
  await page.reload();
  await button(page, 'Send a test').click();
  await expect(page.getByRole('alert')).toContainText('The webhook answered 401');
  await expect(page.getByText(/^whsec_/)).toBeHidden();
  bot.close();
});
