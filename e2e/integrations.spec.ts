import { packagePath } from '../server/package.ts';
import { freePort, referenceServer, scriptedAgent, startOnLoopback } from '../tests/integrations/support/programs.ts';
import { call, expect, test, turns } from './support/fixtures.ts';
import { button, card } from './support/locators.ts';

const EXAMPLE = packagePath('node_modules/@modelcontextprotocol/sdk/dist/esm/examples/server/simpleStreamableHttp.js');

test("the SDK's example server is added by its address, signed in to, renamed and signed out of", async ({
  page,
  openCourt,
}) => {
  const env = { MCP_PORT: `${await freePort()}`, MCP_AUTH_PORT: `${await freePort()}` };
  const example = await startOnLoopback([EXAMPLE, '--oauth', '--oauth-strict'], env, 'HTTP Server listening');
  try {
    const script = turns({ works: [call('mcp__demo__greet', { name: '朕' }), ({ results }) => results[0]] });
    const court = await openCourt({ script });
    const url = `http://localhost:${env.MCP_PORT}/mcp`;
    await page.goto(`${court.url}/#/settings/mcp`);
    await button(page, 'Add').click();
    await page.getByLabel('Configuration').fill(url);
    await button(page, 'Save').click();
    await expect(card(page, 'local')).toContainText('Needs sign-in');
    await button(page, 'Sign in').click();
    await expect(card(page, 'local')).toContainText('Connected');
    await button(card(page, 'local'), 'Works').click();
    await expect(button(card(page, 'local'), 'Works')).toHaveAttribute('aria-pressed', 'true');

    await button(page, 'Edit local').click();
    await page.getByLabel('Configuration').fill(JSON.stringify({ demo: { url, risk: 'low' } }));
    await button(page, 'Save').click();
    await expect(card(page, 'demo')).toContainText('Connected');
    await expect(page.getByRole('article')).toHaveCount(1);
    expect((await court.run('Greet', { official: 'works' })).reply).toBe('Hello, 朕!');

    await button(page, 'Sign out').click();
    await expect(button(page, 'Sign out')).toBeHidden();
    await button(page, 'Connect').click();
    await expect(card(page, 'demo')).toContainText('Needs sign-in');
  } finally {
    example.kill();
  }
});

test("a skill's text outlives Esc, a reload and a built-in name, and is edited later", async ({ page, openCourt }) => {
  const court = await openCourt();
  await page.goto(`${court.url}/#/settings/skills`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Write a skill').click();
  await dialog.getByLabel('Name').fill('review-changes');
  await dialog.getByLabel('When to use it').fill('Use for seals.');
  await dialog.getByLabel('Instructions').fill('Press firmly.');
  await page.keyboard.press('Escape');
  await page.reload();
  await button(page, 'Write a skill').click();
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('built-in');
  await dialog.getByLabel('Name').fill('seals');
  await button(dialog, 'Save').click();

  await button(page, 'Edit seals').click();
  await expect(dialog.getByLabel('Instructions')).toHaveValue('Press firmly.');
  await dialog.getByLabel('Instructions').fill('Press twice.');
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  expect((await court.get('/api/skills/seals')).body).toBe('Press twice.');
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
  // A file that other programs run, so that the agent's draft waits.
  const write = { kind: 'edit', title: 'Write .profile', ask: true, write: ['.profile', 'by the agent\n'] };
  const { settings } = scriptedAgent(court, [[{ tools: [write] }, { say: 'Written.' }]]);
  await page.goto(`${court.url}/#/settings/agents`);
  await button(page, 'OpenCode').click();
  await page.getByRole('textbox', { name: 'Command' }).fill(settings.command);
  await page.getByLabel('Arguments').fill(settings.args.join('\n'));
  await page.getByLabel('Its own folders').fill(settings.folders.join('\n'));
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
  expect(await court.settled(id)).toMatchObject({ reply: 'Written.', files: ['.profile'] });
});
