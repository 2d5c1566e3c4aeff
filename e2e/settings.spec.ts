import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { openai } from '../tests/support/vendor-mocks.ts';
import { call, expect, startModelServer, test } from './support/fixtures.ts';

test('the first-run screen explains a failure, then takes a working model and its key', async ({ page, openCourt }) => {
  const court = await openCourt({
    settings: { model: undefined },
    script: ({ model }) =>
      model === 'scripted' ? call('ring_bell', { times: 1 }) : { error: { status: 404, message: 'model not found' } },
  });
  const welcome = page.getByRole('heading', { name: 'The court awaits a model' });
  await expect(page.getByRole('button', { name: 'Download 2.5 GB' })).toBeVisible();
  await page.getByRole('radio', { name: 'My own server' }).check();
  await page.getByLabel('Server address').fill(court.model.baseUrl);
  await page.getByLabel('API key (if it needs one)').fill('typed-key-0123456789');
  await page.getByLabel('Model', { exact: true }).fill('typo');
  await page.getByRole('button', { name: 'Test and use' }).click();
  await expect(page.getByRole('alert')).toContainText('has no model "typo"');

  await page.getByLabel('Model', { exact: true }).clear();
  await page.getByRole('button', { name: 'Find models' }).click();
  await expect(page.getByLabel('Model', { exact: true })).toHaveValue('scripted');
  await expect(welcome).toBeVisible();
  await page.getByRole('button', { name: 'Test and use' }).click();
  await expect(welcome).toBeHidden();
  expect(readFileSync(join(court.home, 'keys.env'), 'utf8')).toContain('typed-key-0123456789');
});

test('the download shows its progress, pauses, and resumes where it stopped', async ({ page, openCourt }) => {
  const ranges: string[] = [];
  const hub = createServer((request, response) => {
    ranges.push(request.headers.range);
    response.writeHead(206).write(Buffer.alloc(3e6));
  });
  await once(hub.listen(0, '127.0.0.1').unref(), 'listening');
  await openCourt({ settings: { model: undefined }, env: { HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}` } });
  await page.getByRole('button', { name: 'Download 2.5 GB' }).click();
  await expect(page.getByRole('progressbar', { name: 'Model download' })).toHaveAttribute('value', '3000000');
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await page.getByRole('button', { name: 'Resume download' }).click();
  await expect(page.getByText('6 MB of 2.5 GB')).toBeVisible();
  expect(ranges).toEqual(['bytes=0-', 'bytes=3000000-']);
  hub.close().closeAllConnections();
});

test('a GGUF file brings the engine, whose progress and failure show', async ({ page, openCourt }) => {
  const registry = createServer();
  const asked = once(registry, 'request');
  await once(registry.listen(0, '127.0.0.1').unref(), 'listening');
  const court = await openCourt({
    settings: { model: undefined },
    files: { 'own.gguf': 'GGUF' },
    env: {
      npm_config_registry: `http://127.0.0.1:${registry.address().port}`,
      npm_config_noproxy: '127.0.0.1',
      npm_config_fetch_retries: '0',
    },
  });
  await page.getByText('Use a GGUF file I already have').click();
  await page.getByLabel('Path of the GGUF file').fill(join(court.workspace, 'own.gguf'));
  await page.getByRole('button', { name: 'Test and use' }).click();
  await expect(page.getByRole('progressbar', { name: 'Engine download' })).toBeVisible();
  await asked;
  registry.close().closeAllConnections();
  await expect(page.getByRole('alert')).toContainText(/npm could not fetch node-llama-cpp.*ECONN/);
  await expect(page.getByRole('progressbar')).toBeHidden();
});

test('the settings pages edit court.yaml and keep its comments', async ({ page, openCourt }) => {
  const court = await openCourt();
  const file = join(court.home, 'court.yaml');
  writeFileSync(file, `# Mine\n${readFileSync(file, 'utf8')}`);
  const save = async () => {
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByText('Saved and in force.')).toBeVisible();
  };
  await page.goto(`${court.url}/#/settings/models`);
  await page.getByRole('textbox', { name: 'Works' }).fill('gpt4');
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole('textbox', { name: 'Works' }).press('Enter');
  await expect(page.getByRole('alert')).toContainText('There is no provider "gpt4"');
  await expect(page.getByRole('alert')).toBeInViewport();
  await page.getByRole('textbox', { name: 'Works' }).fill('local/coder');
  await save();
  await page.goto(`${court.url}/#/settings/budget`);
  await page.getByLabel('US dollars').fill('1.5');
  await save();

  await page.goto(`${court.url}/#/settings/file`);
  const text = page.getByLabel('Text of court.yaml');
  await expect(text).toHaveValue(/^# Mine\n.*model: local\/coder.*usd: 1\.5/s);
  await text.fill('budget:\n  usd: lots');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('line 2: budget.usd');
  expect(readFileSync(file, 'utf8')).toContain('# Mine');
});

test('a provider moves to another port with its prices, and is changed and removed', async ({ page, openCourt }) => {
  const court = await openCourt({ provider: { prices: { '*': { input: 1, output: 2 } } } });
  const moved = await startModelServer(() => call('ring_bell', { times: 1 }));
  const providers = async () => (await court.get('/api/settings')).providers.filter(({ saved }) => saved);
  await page.goto(`${court.url}/#/settings/models`);
  await page.getByLabel('Server address').fill(moved.baseUrl);
  await page.getByRole('button', { name: 'Test and use' }).click();
  await expect(page.getByText('now serves the court')).toBeVisible();
  await page.getByRole('button', { name: 'Change local' }).click();
  await page.getByLabel('Reasoning effort').selectOption('High');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Reasoning: High')).toBeVisible();
  expect(await providers()).toMatchObject([
    { name: 'local', baseUrl: moved.baseUrl, reasoningEffort: 'high', prices: { '*': { input: 1, output: 2 } } },
  ]);
  await expect(page.getByRole('button', { name: 'Remove local' })).toBeHidden();

  await page.getByRole('radio', { name: 'Hosted service' }).check();
  await page.getByRole('button', { name: 'Azure' }).click();
  const azure = createServer(async (request, response) =>
    openai('/openai/v1')(response, { url: request.url, body: await json(request) }),
  );
  await once(azure.listen(0, '127.0.0.1').unref(), 'listening');
  await page.getByLabel('Endpoint').fill(`http://127.0.0.1:${azure.address().port}/`);
  await page.getByLabel('API key', { exact: true }).fill('azure-key-0123456789');
  await page.getByLabel('Deployment name').fill('mine');
  await page.getByRole('button', { name: 'Test and use' }).click();
  await page.getByRole('button', { name: 'Remove local' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect.poll(providers).toMatchObject([{ name: 'azure', keySource: 'saved' }]);
  moved.close();
  azure.close().closeAllConnections();
});

test('the budget warns of a model with no price, and takes one', async ({ page, openCourt }) => {
  const court = await openCourt();
  await page.goto(`${court.url}/#/settings/budget`);
  const warning = page.getByText('The price of local/scripted is unknown');
  await expect(warning).toBeVisible();
  await page.getByLabel('Input').fill('0.5');
  await page.getByLabel('Output').fill('2');
  await page.getByRole('button', { name: 'Set price' }).click();
  await expect(warning).toBeHidden();
  expect((await court.get('/api/settings')).providers[0].prices).toEqual({ scripted: { input: 0.5, output: 2 } });
});

test('a test of a model that does not answer can be cancelled', async ({ page, openCourt }) => {
  let hungUp = false;
  const silent = createServer((_request, response) => response.on('close', () => (hungUp = true)));
  await once(silent.listen(0, '127.0.0.1').unref(), 'listening');
  const court = await openCourt({ settings: { model: undefined } });
  await page.getByRole('radio', { name: 'My own server' }).check();
  await page.getByLabel('Server address').fill(`http://127.0.0.1:${silent.address().port}/v1`);
  await page.getByLabel('Model', { exact: true }).fill('slow');
  const asked = once(silent, 'request');
  await page.getByRole('button', { name: 'Test and use' }).click();
  await asked;
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('alert')).toContainText('The test was cancelled.');
  await expect.poll(() => hungUp).toBe(true);
  expect((await court.get('/api/settings')).model).toBeNull();
  silent.close();
});
