import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { courtIn, filesHolding, run, waitFor } from './support.ts';

/** Resolves once the court has copied the file as it now is. */
async function save(court, path: string, content: string) {
  const mirrors = join(court.home, 'mirrors');
  const log = join(mirrors, readdirSync(mirrors).find((name) => name.endsWith('.jsonl')) as string);
  const copies = () => readFileSync(log, 'utf8').split(`{"save":["${path}"`).length;
  const before = copies();
  court.write(path, content);
  await waitFor(() => copies() > before);
}

async function paused(court, ...commands: string[]) {
  const gate = court.gate();
  const id = await court.begin(commands.map((command, at) => run(at ? command : `${gate.pause}; ${command}`)));
  await court.decide('approve');
  await waitFor(gate.reached);
  return { id, end: () => Promise.resolve(gate.open()).then(() => court.finish(id)) };
}

const download = (court, edict: string, { path, version }) =>
  court.fetch(`/api/project/files/content?${new URLSearchParams({ edict, path, version })}`);

async function replacedIn(court, id: string) {
  const { replaced = [] } = await court.get(`/api/edicts/${id}/memorial`);
  return Promise.all(replaced.map(async (one) => [one.path, await (await download(court, id, one)).text()]));
}

test.each(['sandbox', 'unconfined'] as const)(
  '%s: a save that the command overwrites, deletes or takes back is kept',
  async (mode) => {
    const files = { a: 'old', 'd/b': 'old', c: 'old', stays: 'old', 'node_modules/x': 'old' };
    const court = await courtIn(mode, { files });
    const { id, end } = await paused(court, 'printf theirs > a; printf old > c; rm -r d new node_modules');
    court.write('node_modules/x', 'generated');
    const saves = [
      ['a', 'first'],
      ['a', 'second'],
      ['d/b', 'long'.repeat(100_000)],
      ['c', 'mine'],
      ['new/deep/e', 'fresh'],
    ];
    for (const [path, content] of [...saves, ['stays', 'saved']]) await save(court, path, content);
    await end();
    expect(await replacedIn(court, id)).toEqual(saves);
    expect([readdirSync(court.workspace), court.read('a')]).toEqual([['a', 'c', 'stays'], 'theirs']);
    const [{ version }] = (await court.get(`/api/edicts/${id}/memorial`)).replaced;
    expect((await download(court, id, { path: 'c', version })).status).toBe(404);
  },
);

test('a save that outlasts one command is listed when the next overwrites it', async () => {
  const court = await courtIn('unconfined', { files: { a: 'old' } });
  const { id, end } = await paused(court, 'mkdir d', 'printf theirs > a; rmdir d');
  court.write('a', 'mine');
  await end();
  expect(await replacedIn(court, id)).toEqual([['a', 'mine']]);
});

test('of one file, the last ten versions are kept', async () => {
  const court = await courtIn('unconfined');
  const { id, end } = await paused(court, 'rm a');
  const saves = Array.from({ length: 11 }, (_, at) => ['a', `Version ${at}`]);
  for (const [path, content] of saves) await save(court, path, content);
  await end();
  expect(await replacedIn(court, id)).toEqual(saves.slice(1));
});

test('a replaced file of keys outlives a crash, sealed, and only the command line gives its keys', async () => {
  const court = await courtIn('unconfined', { server: 'process', files: { '.env': 'KEY=old-value' } });
  const { id } = await paused(court, 'true');
  await save(court, '.env', 'KEY=madeup-save');
  court.write('.env', 'KEY=another');
  await court.stop('SIGKILL');
  await court.start();
  await waitFor(() => !existsSync(join(court.home, 'mirrors')));
  expect([await replacedIn(court, id), filesHolding(court.home, 'madeup')]).toEqual([
    [['.env', 'KEY=[key hidden]']],
    [],
  ]);
  const [{ version, keys }] = (await court.get(`/api/edicts/${id}/memorial`)).replaced;
  const env = { ...process.env, VERMILION_HOME: court.home };
  const printed = execFileSync(process.execPath, ['dist/server/cli/main.js', 'kept', id, version], { env });
  expect([keys, `${printed}`]).toEqual([true, 'KEY=madeup-save']);
});
