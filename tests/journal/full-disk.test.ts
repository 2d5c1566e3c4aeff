import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, testCourt, turns, waitFor } from '../support/court.ts';
import { type HarnessOptions, PROGRAM } from '../support/harness.ts';

const DISK_BYTES = 8 * 2 ** 20;

/** The built server, with its data folder and its workspace each on a small file system that only it sees. */
async function crampedCourt(options: HarnessOptions) {
  const court = await testCourt({ ...options, server: 'none' });
  const [program, pidFile, settings] = [
    join(court.root, 'launch.cjs'),
    join(court.root, 'pid'),
    join(court.home, 'court.yaml'),
  ];
  const mounts = [court.home, court.workspace].flatMap((folder) => ['--size', `${DISK_BYTES}`, '--tmpfs', folder]);
  const line = [
    ...['--dev-bind', '/', '/', '--die-with-parent', ...mounts, '--ro-bind', settings, settings],
    ...['sh', '-c', 'echo $$ > "$0"; exec "$@"', pidFile, process.execPath, PROGRAM],
  ];
  writeFileSync(
    program,
    `require('child_process').spawn('bwrap', [...${JSON.stringify(line)}, ...process.argv.slice(2)], { stdio: 'inherit' })`,
  );
  court.options = { server: 'process', program };
  await court.start();
  const inside = (...path: string[]) => join(`/proc/${readFileSync(pidFile, 'utf8').trim()}/root`, ...path);
  /** Returns what makes room again. */
  function fill(folder: string) {
    expect(() => writeFileSync(inside(folder, 'ballast'), Buffer.alloc(DISK_BYTES))).toThrow('ENOSPC');
    return () => rmSync(inside(folder, 'ballast'));
  }
  return Object.assign(court, { pathInside: inside, fill });
}

describe.skipIf(process.platform !== 'linux')('on a disk that is really full', () => {
  test('the work stops and says why, the archive can be read, and with room it goes on', async () => {
    let full = false;
    const content = 'x'.repeat(200_000);
    const court = await crampedCourt({
      script: turns({
        chancellor: ['Good day'],
        works: [() => waitFor(() => full && call('write_file', { path: 'a.txt', content })), 'Done'],
      }),
    });
    const earlier = await court.run('Hello');
    const id = await court.issue('Write', { official: 'works' });
    const makeRoom = court.fill(court.home);
    full = true;
    await waitFor(async () => (await court.request('GET', '/api/health')).status === 503);
    const refusal = { status: 503, body: { error: { message: expect.stringContaining('disk is full') } } };
    expect(await court.request('POST', '/api/edicts', { text: 'More' })).toMatchObject(refusal);
    expect(await court.request('POST', '/api/memories', [{ text: 'A fact' }])).toMatchObject(refusal);
    expect((await court.get(`/api/edicts/${earlier.id}`)).reply).toBe('Good day');
    expect((await court.get('/api/edicts')).summaries).toHaveLength(2);

    makeRoom();
    expect((await court.settled(id)).status).toBe('completed');
    expect(readFileSync(court.pathInside(court.workspace, 'a.txt'), 'utf8')).toBe(content);
    await court.post('/api/memories', [{ text: 'The granary is full' }]);
    expect(await court.get('/api/memories?q=granary')).toMatchObject([{ text: 'The granary is full' }]);
  });

  test('a write that does not fit leaves the file as it was, and the official is told', async () => {
    const court = await crampedCourt({
      script: turns({
        works: [call('write_file', { path: 'a.txt', content: 'x'.repeat(200_000) }), ({ results }) => results[0]],
      }),
    });
    const file = court.pathInside(court.workspace, 'a.txt');
    writeFileSync(file, 'As it was');
    court.fill(court.workspace);
    expect((await court.run('Write', { official: 'works' })).reply).toContain('no space left');
    expect(readFileSync(file, 'utf8')).toBe('As it was');
  });

  test('an attachment that does not fit is refused, and no part of it stays', async () => {
    const court = await crampedCourt({});
    const answer = await court.fetch('/api/attachments?name=a.bin', {
      method: 'POST',
      body: Buffer.alloc(2 * DISK_BYTES),
    });
    expect([answer.status, await answer.text()]).toEqual([503, expect.stringContaining('no space left')]);
    expect(readdirSync(court.pathInside(court.workspace, 'attachments'))).toEqual([]);
  });

  test('a deletion that undo could not hold says so, and waits even under a rule', async () => {
    const court = await crampedCourt({
      script: turns({ works: [call('run_command', { command: 'rm big.bin' }), ({ results }) => results[0]] }),
    });
    writeFileSync(court.pathInside(court.workspace, 'big.bin'), Buffer.alloc(6 * 2 ** 20, 1));
    writeFileSync(court.pathInside(court.home, 'ballast'), Buffer.alloc(4 * 2 ** 20));
    await court.issue('Tidy up', { official: 'works' });
    const [approval] = await court.approvals();
    expect(approval.preview.files).toMatchObject([{ path: 'big.bin', concern: 'unkept' }]);
    expect((await court.get(`/api/approvals/${approval.id}/rules`)).grants).toEqual([]);
  });

  test('what a command deleted is kept across file systems, and can be put back', async () => {
    const court = await crampedCourt({
      script: turns({ works: [call('run_command', { command: 'rm big.bin' }), 'Done'] }),
    });
    const [file, bytes] = [court.pathInside(court.workspace, 'big.bin'), Buffer.alloc(3 * 2 ** 20, 1)];
    writeFileSync(file, bytes);
    const id = await court.issue('Tidy up', { official: 'works' });
    await court.decide('approve');
    await court.settled(id);
    expect(await court.post(`/api/edicts/${id}/undo`)).toMatchObject({ restored: ['big.bin'], skipped: [] });
    expect(readFileSync(file).equals(bytes)).toBe(true);
  });
});
