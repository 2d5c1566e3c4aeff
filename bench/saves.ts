// npm run bench -- saves: how long a save must stand, where there is no draft, to be kept when a command overwrites it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '../tests/support/model-server.ts';
import { gaugedCourt, times } from './support/gauged-court.ts';

const SAVES = 20;
const GAPS_MS = [0, 2, 5, 10, 50, 200];

/** The watch cannot tell who writes, so one program makes both the save and the overwrite, an exact gap apart. */
const WRITER = `const { writeFileSync } = require('node:fs');
const [gap, ...names] = process.argv.slice(2);
const wait = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
for (const name of names) {
  writeFileSync(name, 'saved');
  wait(Number(gap));
  writeFileSync(name, 'overwritten');
  wait(20);
}`;

const court = await gaugedCourt({ settings: { commands: { sandbox: false } } });
const rows: Record<string, Record<string, string>> = {};
try {
  writeFileSync(join(court.workspace, 'writer.cjs'), WRITER);
  for (const gap of GAPS_MS) {
    for (const kind of ['existing', 'new']) {
      const names = times(SAVES, (at) => `${kind}-${gap}-${at}`);
      if (kind === 'existing') for (const name of names) writeFileSync(join(court.workspace, name), 'old');
      const { id } = await court.perform(call('run_command', { command: `node writer.cjs ${gap} ${names.join(' ')}` }));
      const { replaced = [] } = await court.get(`/api/edicts/${id}/memorial`);
      rows[`${gap} ms`] = { ...rows[`${gap} ms`], [`${kind} file`]: `${replaced.length} of ${SAVES}` };
    }
  }
} finally {
  await court.close();
}
console.log('\nSaves kept, by how long each stood');
console.table(rows);
