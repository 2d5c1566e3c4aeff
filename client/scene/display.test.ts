import { expect, test } from 'vitest';
import { foldAll } from '../../shared/fold/index.ts';
import { call, testCourt, turns } from '../../tests/support/court.ts';
import { finish } from '../../tests/support/model-server.ts';
import { displayOf } from './display.ts';

const write = (path: string) => call('write_file', { path, content: path });
const replayed = (...histories) =>
  displayOf({
    stage: { figures: [], events: [], memorials: { ...histories.map(foldAll) } },
    notices: {},
    replaying: true,
  });

test('the files of the last delivery lie before the throne until they are undone', async () => {
  const court = await testCourt({
    script: turns({
      rites: [[write('notes.md'), write('out/report.md'), finish('Done.', { files: ['out'] })]],
      works: [write('site.html'), 'Built.'],
      war: ['Nothing to do.'],
    }),
  });
  const ids: string[] = [];
  for (const official of ['rites', 'works', 'war']) ids.push((await court.run('Go', { official, tier: 'simple' })).id);
  const delivery = async () => replayed(...(await Promise.all(ids.map((id) => court.events(id))))).delivery;
  expect(await delivery()).toEqual({ edictId: ids[1], from: 'works', paths: ['site.html'] });
  await court.post(`/api/edicts/${ids[1]}/undo`);
  expect(await delivery()).toEqual({ edictId: ids[0], from: 'rites', paths: ['out/report.md'] });
  await court.post(`/api/edicts/${ids[0]}/undo`);
  expect(await delivery()).toBeUndefined();
});

test('in a replay a server runs from the end of its call until it is stopped', async () => {
  const court = await testCourt({
    script: turns({
      works: [
        call('run_command', { command: 'sleep 60', background: true, seconds: 1 }),
        ({ results }) => call('command_output', { id: /with id ([\w.]+),/.exec(results[0])[1], stop: true }),
        'Stopped.',
      ],
    }),
  });
  const { id } = await court.run('Serve', { official: 'works', tier: 'simple' });
  const events = await court.events(id);
  const after = (type: string) =>
    events.flatMap((event, index) => (event.type === type ? [replayed(events.slice(0, index + 1)).servers] : []));
  expect(after('tool_started')[0]).toEqual([]);
  expect(after('tool_finished')).toEqual([[{ edictId: id, command: 'sleep 60' }], []]);
});
