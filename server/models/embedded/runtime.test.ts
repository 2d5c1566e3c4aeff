import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'tar';
import { afterEach, expect, test, vi } from 'vitest';
import { json, scratchHome, wire } from '../../../tests/support/provider-wire.ts';
import { packagePath } from '../../package.ts';
import { Runtime } from './runtime.ts';

afterEach(() => vi.unstubAllEnvs());

function tarballOf(name: string, more = {}): Buffer {
  const cwd = scratchHome();
  const manifest = { name, version: '1.0.0', scripts: { postinstall: 'exit 1' }, ...more };
  mkdirSync(join(cwd, 'package'));
  writeFileSync(join(cwd, 'package/package.json'), JSON.stringify(manifest));
  writeFileSync(join(cwd, 'package/index.js'), `exports.name = '${name}';`);
  return create({ cwd, gzip: true, sync: true }, ['package']).read();
}

/** `engine` has a build for this machine and one for another. The user's .npmrc names a registry on loopback. */
async function served() {
  const optionalDependencies = { gpu: '1.0.0', foreign: '1.0.0' };
  const tarballs = { engine: tarballOf('engine', { optionalDependencies }), gpu: tarballOf('gpu') };
  const locked = (name: string, more: object) => ({
    version: '1.0.0',
    integrity: `sha512-${createHash('sha512').update(tarballs[name]).digest('base64')}`,
    ...more,
  });
  const root = { dependencies: { engine: '1.0.0' } };
  const packages = {
    '': root,
    'node_modules/engine': locked('engine', { optionalDependencies, hasInstallScript: true }),
    'node_modules/gpu': locked('gpu', { optional: true, os: [process.platform] }),
    'node_modules/foreign': locked('gpu', { optional: true, os: ['aix'] }),
  };
  const recipe = scratchHome({
    'package.json': JSON.stringify(root),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
  });
  const registry = await wire((response, { url }) => {
    const [, name, file] = url.split('/');
    const versions = { '1.0.0': { name, version: '1.0.0', dist: { tarball: `${registry.url}/${name}/it.tgz` } } };
    return file ? response.end(tarballs[name]) : json(200, { name, versions })(response);
  });
  const user = scratchHome({ npmrc: `registry=${registry.url}\nnoproxy=127.0.0.1\nomit=optional\nfetch-retries=0` });
  for (const name of Object.keys(process.env)) if (/^npm_config_/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('npm_config_userconfig', join(user, 'npmrc'));
  vi.stubEnv('npm_config_cache', join(user, 'cache'));
  const models = scratchHome();
  return { tarballs, registry, kept: join(models, 'engine'), open: () => new Runtime('engine', models, recipe) };
}

test("comes once from the user's registry, runs no script, and clears what was left before", async () => {
  const { registry, kept, open } = await served();
  mkdirSync(join(kept, 'draft-killed'), { recursive: true });
  const runtime = open();
  const states = new Set();
  runtime.listeners.add(({ status }) => states.add(status));
  const [address] = await Promise.all([runtime.fetch(), runtime.fetch()]);
  expect([(await import(address)).name, ...states]).toEqual(['engine', 'fetching', 'ready']);
  expect(readdirSync(kept)).toHaveLength(1);
  await registry.close();
  expect(await open().fetch()).toBe(address);
});

test.each([
  ['engine', 'EINTEGRITY'],
  ['gpu', 'gpu did not arrive, or does not match its checksum'],
])('a changed %s package is refused, leaves nothing, and can be fetched again', async (name, cause) => {
  const { tarballs, kept, open } = await served();
  const [runtime, right] = [open(), tarballs[name]];
  tarballs[name] = tarballOf(name, { changed: true });
  await expect(runtime.fetch()).rejects.toThrow(cause);
  expect([runtime.state, readdirSync(kept)]).toMatchObject([
    { error: { code: 'npmFailed', params: { cause: expect.stringContaining(cause) } } },
    [],
  ]);
  tarballs[name] = right;
  await runtime.fetch();
  expect(runtime.state).toEqual({ status: 'ready', received: 0 });
});

test('a missing npm is named', async () => {
  const { open } = await served();
  vi.stubEnv('PATH', scratchHome());
  await expect(open().fetch()).rejects.toThrow('spawn npm ENOENT');
});

test.each([
  ['node-llama-cpp', 'node-llama-cpp'],
  ['onnxruntime-node', 'onnxruntime-common'],
])('%s is fetched in the version that the code is typed against', (name, types) => {
  const locked = (folder: string) =>
    JSON.parse(readFileSync(packagePath(`${folder}/package-lock.json`), 'utf8')).packages[`node_modules/${types}`];
  expect(locked(`assets/runtimes/${name}`).integrity).toBe(locked('.').integrity);
});
