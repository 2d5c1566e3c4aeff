// Stores a court in the present format, with the answers that every later release must give for it.
// Run it once for each new format; the files of released formats never change.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_VERSION } from '../../server/journal/database.ts';
import { Harness } from '../support/harness.ts';
import { call, delegate, turns } from '../support/model-server.ts';

const court = await Harness.create({
  server: 'process',
  files: { 'q1.csv': 'region,amount\nNorth,12\n' },
  script: turns({
    chancellor: [delegate('rites', 'Write the report', { criteria: 'It names the total' }), '报告已写好。'],
    rites: [
      [call('read_file', { path: 'q1.csv' }), call('write_file', { path: 'report.md', content: '# Total: 12\n' })],
      'Written',
    ],
    censor: [call('verdict', { pass: true, feedback: 'It does' })],
    war: [call('run_command', { command: 'echo march' })],
    justice: [{ error: { status: 400, message: 'Refused' } }],
    personnel: ['Forget this'],
    '': ['A lesson'],
  }),
});
const report = await court.run('写一份报告');
const failed = await court.run('Inspect', { official: 'justice' });
await court.send('DELETE', `/api/edicts/${(await court.run('A secret', { official: 'personnel' })).id}`);
const [forgotten] = await court.post('/api/memories', [
  { text: 'To be forgotten' },
  { text: '江南漕运粮草告急', category: 'project' },
]);
await court.send('DELETE', `/api/memories/${forgotten.id}`);
await court.issue('March', { official: 'war' });
await court.approvals();

const paths = [
  ...[report, failed].flatMap(({ id }) => [`/api/edicts/${id}`, `/api/edicts/${id}/events`]),
  `/api/edicts/${report.id}/files/diff?path=report.md`,
  '/api/approvals',
];
const answers = Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await court.get(path)])));
answers['/api/memories?q=粮草'] = [{ text: '江南漕运粮草告急', category: 'project' }];
const stem = join(import.meta.dirname, String(FORMAT_VERSION));
const { code, stderr } = await court.cli('backup', `${stem}.tar.gz`);
await court.close();
if (code !== 0) throw new Error(stderr);
writeFileSync(`${stem}.json`, JSON.stringify(answers));
