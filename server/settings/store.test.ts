import { lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inEnglish } from '../../shared/facts/index.ts';
import { scratchHome } from '../../tests/support/provider-wire.ts';
import { SettingsStore } from './store.ts';

function open(files, env = {}) {
  const home = scratchHome(files);
  return new SettingsStore(home, { env, cwd: home });
}

const YAML = `# My court
providers:
  local:
    kind: openai-compatible # the desktop
    baseUrl: http://127.0.0.1:8080/v1
model: local/a # fast
officials: # none yet
`;

describe('reading court.yaml', () => {
  test.each([
    ['as written', YAML],
    ['with a BOM and CRLF', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
    ['with bare carriage returns', YAML.replaceAll('\n', '\r')],
    ['copied from a web page', YAML.replaceAll('  ', '\u00a0 ').replaceAll(': ', ':\u00a0')],
    ['with numbers in quotes', `${YAML}budget: { usd: "2.5", tokens: '9' }`],
    ['after a document marker', `---\n${YAML}\n\n`],
  ])('%s', (_, text) => {
    expect(open({ 'court.yaml': text })).toMatchObject({ problem: null, current: { model: 'local/a', officials: {} } });
  });

  test.each([
    ['model: a\nbudget:\n  usd: lots', /line 3: budget\.usd: expected a number/],
    ['model: a\nModle: b', /line 2: Modle: there is no such setting/],
    ['providers:\n  p:\n    kind: openai-compatible', /line 2: providers\.p\.baseUrl: .*needs a baseUrl/],
    ['providers:\n  p: { kind: openai-compatible, baseUrl: "localhost:80" }', /line 2: .*http:\/\//],
    ['providers:\n  p:\n    kind: openai\n    apiKey: sk-secret', /line 4: .*keys do not belong/],
    ['providers:\n  p:\n    kind: openai\n    apiKeyEnv: sk-secret', /line 4: .*not the key/],
    ['budget:\n\tusd: 1', /line 2: Tabs/],
    ['model: a\nmodel: b', /line 2: .*unique/],
    ['model: *nowhere', /alias/],
    [Buffer.from('\ufeffmodel: a', 'utf16le'), /UTF-8/],
    [`# ${'x'.repeat(300_000)}`, /larger than 256 KB/],
  ])('fault %# is named with its line, and quotes no value', (text, cause) => {
    const { problem } = open({ 'court.yaml': text });
    expect(inEnglish(problem)).toMatch(cause);
    expect(JSON.stringify(problem)).not.toContain('sk-secret');
  });

  test('a change on disk takes effect, and a broken one keeps the last good settings', async () => {
    const store = open({ 'court.yaml': YAML });
    store.watch();
    onTestFinished(() => store.close());
    const afterWriting = (text, expected) =>
      vi.waitFor(
        () => {
          writeFileSync(store.file, text);
          expect(store).toMatchObject(expected);
        },
        { timeout: 20_000, interval: 200 },
      );
    await afterWriting('model: [', { problem: { params: { line: 1 } }, current: { model: 'local/a' } });
    await afterWriting('model: local/b', { problem: null, current: { model: 'local/b' } });
  });
});

describe('editing court.yaml', () => {
  test('keeps comments and line endings', () => {
    const store = open({ 'court.yaml': YAML.replaceAll('\n', '\r\n') });
    store.edit([
      { path: ['model'], value: 'local/b' },
      { path: ['providers', 'local'], value: { kind: 'openai-compatible', baseUrl: 'http://127.0.0.1:9/v1' } },
      { path: ['officials', 'works', 'model'], value: 'local/c' },
      { path: ['budget', 'usd'], value: null },
    ]);
    expect(store.current).toMatchObject({ model: 'local/b', officials: { works: { model: 'local/c' } } });
    for (const kept of ['# My court\r\n', 'local/b # fast', '# the desktop', '# none yet', ':9/v1']) {
      expect(store.text()).toContain(kept);
    }
  });

  test.each([undefined, '', '# only a comment\n', '---\n'])('starts from %j', (text) => {
    const store = open(text === undefined ? {} : { 'court.yaml': text });
    store.edit([{ path: ['officials', 'works', 'model'] }]);
    store.edit([{ path: ['budget', 'usd'], value: 2 }]);
    expect(store.current.budget.usd).toBe(2);
    if (text?.startsWith('#')) expect(store.text()).toContain(text);
  });

  test('writes nothing when the result is invalid or the file is broken', () => {
    const store = open({ 'court.yaml': YAML });
    expect(() => store.edit([{ path: ['budget', 'usd'], value: -1 }])).toThrow('budget.usd');
    expect(() => store.edit([{ path: ['model', 'deeper'], value: 1 }])).toThrow('does not fit');
    expect(store.text()).toBe(YAML);
    writeFileSync(store.file, 'model: [');
    expect(() => store.edit([{ path: ['model'], value: 'x/y' }])).toThrow('Mend the settings file first');
    expect(store.text()).toBe('model: [');
  });

  test.skipIf(process.platform === 'win32')('writes through a symbolic link', () => {
    const store = open({ 'dotfile.yaml': YAML });
    symlinkSync(join(store.home, 'dotfile.yaml'), store.file);
    store.edit([{ path: ['model'], value: 'local/b' }]);
    expect(lstatSync(store.file).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(store.home, 'dotfile.yaml'), 'utf8')).toContain('local/b');
  });
});

describe('keys', () => {
  test('a saved key beats the environment, which beats .env, and none enters process.env', () => {
    const store = open({ '.env': '\ufeffA_KEY=dotenv\r\nexport B_KEY="quoted" # note\r\n' }, { A_KEY: 'environment' });
    expect([store.keys.get('A_KEY'), store.keys.get('B_KEY')]).toEqual(['environment', 'quoted']);
    store.setKey('A_KEY', ' "Bearer ty#p$ed" \n');
    expect(new SettingsStore(store.home, { env: {}, cwd: store.home }).keys.get('A_KEY')).toBe('ty#p$ed');
    expect([process.env.A_KEY, process.env.B_KEY, store.text()]).toEqual([undefined, undefined, '']);
    if (process.platform !== 'win32') expect(statSync(join(store.home, 'keys.env')).mode & 0o777).toBe(0o600);
    store.setKey('A_KEY', null);
    expect(store.keys.sourceOf('A_KEY')).toBe('environment');
  });

  test('a pasted key with a line break inside is refused', () => {
    expect(() => open({}).setKey('A_KEY', 'one\nB_KEY=two')).toThrow('not a key');
  });

  test('usual and named keys are hidden in text before their first use', () => {
    const dotenv = 'OPENAI_API_KEY=first-secret-value\nMINE=second-secret-value\nPORT=3000';
    const store = open({ '.env': dotenv, 'court.yaml': 'providers: { p: { kind: openai, apiKeyEnv: MINE } }' });
    expect(store.keys.redact(dotenv)).toBe('OPENAI_API_KEY=[key hidden]\nMINE=[key hidden]\nPORT=3000');
  });

  test('a folder named .env is passed over', () => {
    const home = scratchHome();
    mkdirSync(join(home, '.env'));
    expect(new SettingsStore(home, { env: {}, cwd: home }).problem).toBeNull();
  });
});
