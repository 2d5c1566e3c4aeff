import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Copies } from '../../server/workspace/history/copies.ts';
import { Mirror } from '../../server/workspace/history/mirror.ts';
import { courtIn, filesHolding, run, scratchFolder, waitFor } from './support.ts';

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

const printed = (court, edict: string, version: string) =>
  execFileSync(process.execPath, ['dist/server/cli/main.js', 'kept', edict, version], {
    env: { ...process.env, VERMILION_HOME: court.home },
    maxBuffer: 2 ** 27,
  });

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

test('of one file, the last hundred versions are kept, and a flood of other files pushes none out', async () => {
  const folder = scratchFolder({ a: '', b: '' });
  const mirror = new Mirror({ workspace: folder, home: scratchFolder() });
  await mirror.refresh(new Map(), []);
  const copies = new Copies(mirror);
  async function copy(path: string, content: string, name = path) {
    writeFileSync(join(folder, path), content);
    copies.add([name, await mirror.copy(path, statSync(join(folder, path)))], false);
  }
  for (let at = 1; at <= 101; at += 1) await copy('a', 'x'.repeat(at));
  for (let at = 0; at < 2100; at += 1) await copy('b', 'flood', `${at}`);
  expect(copies.of(['a']).map(([, { size }]) => size)).toEqual(Array.from({ length: 100 }, (_, at) => at + 2));
});

test('a save of 60 MB is kept too', async () => {
  const court = await courtIn('unconfined', { files: { a: 'old' } });
  const { id, end } = await paused(court, 'printf theirs > a');
  await save(court, 'a', 'x'.repeat(60 * 2 ** 20));
  await end();
  const [{ version }] = (await court.get(`/api/edicts/${id}/memorial`)).replaced;
  expect(await (await download(court, id, { path: 'a', version })).text()).toContain(`vermilion kept ${id} ${version}`);
  expect(printed(court, id, version).length).toBe(60 * 2 ** 20);
});

test('a save is copied before it stands still, and a version that only grew is not listed', async () => {
  const court = await courtIn('unconfined', { files: { a: 'old', log: 'old' } });
  const { id, end } = await paused(court, 'printf theirs > a');
  // No time passes for the watch, so no file ever stands still.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
  for (const [path, content] of [
    ['a', 'mine'],
    ['log', 'one'],
    ['log', 'one two'],
  ])
    await save(court, path, content);
  await end();
  expect(await replacedIn(court, id)).toEqual([['a', 'mine']]);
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
  expect([keys, `${printed(court, id, version)}`]).toEqual([true, 'KEY=madeup-save']);
});
