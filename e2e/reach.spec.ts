import { BOT_TOKEN, startBotApi } from '../tests/channels/bot-api.ts';
import { referenceServer, scriptedAgent } from '../tests/integrations/support/programs.ts';
import { call, expect, test, turns } from './support/fixtures.ts';

const button = (within, name: string) => within.getByRole('button', { name, exact: true });
const card = (page, name: string) => page.getByRole('article', { name, exact: true });

test('an official is appointed, edited and dismissed', async ({ page, openCourt }) => {
  const court = await openCourt();
  await page.goto(`${court.url}/#/settings/officials`);
  await button(page, 'Appoint').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Id', { exact: true }).fill('works');
  await dialog.getByLabel('Name').fill('钦天监');
  await dialog.getByLabel('Work', { exact: true }).fill('the calendar');
  await dialog.getByLabel('Instructions').fill('Count the days.');
  await dialog.getByLabel('run_command').check();
  await dialog.getByLabel('figures-report').check();
  await button(dialog, 'Look 3').click();
  await button(dialog, 'Appoint').click();
  await expect(dialog.getByRole('alert')).toContainText('exists already');
  await dialog.getByLabel('Id', { exact: true }).fill('astronomer');
  await button(dialog, 'Appoint').click();

  await button(page, 'Edit 钦天监').click();
  await dialog.getByLabel('Model').fill('local/stars');
  await button(dialog, 'Save').click();
  await expect(card(page, '钦天监')).toContainText('local/stars');
  await court.run('When?', { official: 'astronomer' });
  expect(court.model.requests[0]).toMatchObject({
    model: 'stars',
    tools: expect.arrayContaining(['run_command', 'load_skill']),
  });

  await button(card(page, '钦天监'), 'Dismiss').click();
  await expect(card(page, '钦天监')).toContainText('Dismissed');
});

test('a skill is installed and granted, and a memory is saved as one', async ({ page, openCourt }) => {
  const court = await openCourt({
    files: { 'seals/SKILL.md': '---\ndescription: Use for seals.\n---\nPress firmly.' },
  });
  await page.goto(`${court.url}/#/settings/skills`);
  await page.getByLabel('Folder or git URL').fill('seals');
  await button(page, 'Install').click();
  await button(card(page, 'seals'), 'Rites').click();
  await expect(button(card(page, 'seals'), 'Rites')).toHaveAttribute('aria-pressed', 'true');
  await court.run('Seal it', { official: 'rites' });
  expect(court.model.requests[0].system).toContain('Use for seals.');

  const [{ id }] = await court.post('/api/memories', [{ text: 'Releasing\n1. Test.\n2. Tag.', category: 'lesson' }]);
  await page.goto(`${court.url}/#/settings/skills/from/${id}`);
  await page.getByRole('dialog').getByLabel('Name').fill('release');
  await button(page, 'Save').click();
  await button(card(page, 'release'), 'Read').click();
  await expect(page.getByRole('dialog')).toContainText('2. Tag.');
});

test('an MCP server is pasted, granted and lowered', async ({ page, openCourt }) => {
  const script = turns({ works: [call('mcp__files__list_allowed_directories'), ({ results }) => results[0]] });
  const court = await openCourt({ script });
  await page.goto(`${court.url}/#/settings/mcp`);
  await button(page, 'Add').click();
  await page
    .getByLabel('Configuration')
    .fill(JSON.stringify({ mcpServers: { files: referenceServer('filesystem', '.') } }));
  await button(page, 'Save').click();
  await expect(card(page, 'files')).toContainText('Connected');
  await button(card(page, 'files'), 'Works').click();
  await page.getByText('asking first').click();
  await button(page, 'Let those that only read run without asking').click();
  await expect(page.getByLabel('Risk of read_text_file')).toHaveValue('low');
  await expect(page.getByLabel('Risk of write_file')).toHaveValue('high');
  expect((await court.run('Where?', { official: 'works' })).reply).toContain(court.workspace);
});

test('an agent is added and made an official, and its request is approved in the page', async ({ page, openCourt }) => {
  const court = await openCourt();
  const write = { kind: 'edit', title: 'Write a.txt', ask: true, write: ['a.txt', 'by the agent\n'] };
  const { settings } = scriptedAgent(court, [[{ tools: [write] }, { say: 'Written.' }]]);
  await page.goto(`${court.url}/#/settings/agents`);
  await button(page, 'OpenCode').click();
  await page.getByLabel('Command').fill(settings.command);
  await page.getByLabel('Arguments').fill(settings.args.join('\n'));
  await button(page, 'Save').click();
  await button(page, 'Check').click();
  await expect(card(page, 'agent/opencode')).toContainText('scripted 1.0 is ready');
  await button(card(page, 'agent/opencode'), 'Works').click();
  await expect(button(card(page, 'agent/opencode'), 'Works')).toHaveAttribute('aria-pressed', 'true');

  await page.goto(`${court.url}/#/`);
  const id = await court.issue('Write', { official: 'works' });
  await expect(page.getByRole('dialog')).toContainText('+by the agent');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Approve/ })
    .click();
  expect(await court.settled(id)).toMatchObject({ reply: 'Written.', files: ['a.txt'] });
});

test('a template is filled in, and a standing edict is set and run', async ({ page, openCourt }) => {
  const court = await openCourt();
  const dialog = page.getByRole('dialog');
  await page.goto(`${court.url}/#/routines`);
  await button(page, 'Set up a morning briefing').click();
  await dialog.getByLabel('Time', { exact: true }).fill('07:30');
  await dialog.getByLabel('Time zone').fill('Asia/Shanghai');
  await button(dialog, 'Save').click();
  await expect(card(page, 'Morning briefing')).toContainText('Monday to Friday 07:30 · Asia/Shanghai');
  await button(page, 'Run now').click();
  await expect(page.getByRole('link', { name: /^Last/ })).toBeVisible();

  await button(page, 'Start from an example').click();
  await button(dialog, 'Save').click();
  await button(page, 'Use').click();
  await dialog.getByLabel('file', { exact: true }).fill('a.md');
  await button(dialog, 'Issue').click();
  await expect.poll(() => court.model.requests.at(-1)?.brief).toContain('Translate a.md into Chinese');
  await expect(page).toHaveURL(/memorials/);

  await page.goto(`${court.url}/#/`);
  await button(page, 'Options').click();
  await page.getByLabel('Template').selectOption('Translate a file');
  await dialog.getByLabel('file', { exact: true }).fill('b.md');
  await button(dialog, 'Put in the edict box').click();
  await expect(page.getByRole('textbox', { name: /^Edict/ })).toHaveValue(/^Translate b\.md into Chinese/);
});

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
