import { packagePath } from '../server/package.ts';
import { freePort, startOnLoopback } from '../tests/integrations/support/programs.ts';
import { call, expect, test, turns } from './support/fixtures.ts';

const button = (within, name: string) => within.getByRole('button', { name, exact: true });
const card = (page, name: string) => page.getByRole('article', { name, exact: true });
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
