import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stageRestore } from '../../server/backup/restore.ts';
import { FORMAT_VERSION } from '../../server/journal/database.ts';
import { testCourt } from '../support/court.ts';

const FIXTURES = join(import.meta.dirname, '../formats');
const versions = readdirSync(FIXTURES).flatMap((name) => /^(\d+)\.tar\.gz$/.exec(name)?.[1] ?? []);

test('the present format has a stored fixture', () => {
  expect(versions).toContain(String(FORMAT_VERSION));
});

test.each(versions)('what was stored in format %s opens whole', async (version) => {
  const court = await testCourt({ server: 'none' });
  await stageRestore(court.home, join(FIXTURES, `${version}.tar.gz`));
  await court.start();
  court.configure();
  const expected = JSON.parse(readFileSync(join(FIXTURES, `${version}.json`), 'utf8'));
  for (const [path, answer] of Object.entries(expected)) expect(await court.get(path), path).toMatchObject(answer);

  const [{ id }] = (await court.get('/api/edicts?status=completed')).summaries.slice(-1);
  await court.post(`/api/edicts/${id}/follow-up`, { text: 'And now?' });
  expect((await court.settled(id)).reply).toBe('As you command.');
});
