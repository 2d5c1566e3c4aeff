import { join } from 'node:path';
import { conversation, treeOf } from '../../../e2e/support/story.ts';
import { call } from '../../../tests/support/model-server.ts';
import { prose, times } from '../gauged-court.ts';
import { relay } from '../trials/protocols.ts';
import { FIGURES, longAnswer } from '../work.ts';
import type { Group } from './group.ts';

export const edict: Group = {
  unit: 'characters',
  sizes: [100, 100_000],
  async run({ court, time, cli }, length) {
    await time('muster', () => court.post('/api/muster', { text: prose(length) }));
    await time('run', () => court.attend(prose(length), { tier: undefined }));
    await time('archive search', () => court.get('/api/edicts?q=granary'));
    for (const args of [['--help'], ['muster', prose(length)], ['run', prose(length)]])
      await time(`CLI: ${args[0]}`, () => cli(...args));
    await court.stop();
    await time('CLI: run, with no server', () => cli('run', prose(length), '--workspace', court.workspace));
  },
};

export const memorial: Group = {
  unit: 'steps',
  sizes: [10, 5000],
  // A small window keeps each request short, as compaction does with a real model.
  options: { provider: { contextWindow: 8000 } },
  async run({ court, time, view, cli }, steps) {
    for (let step = 0; step < steps; step += 1) court.write(`${step}.txt`, FIGURES);
    let turn = 0;
    court.model.script = ({ official }) => (official ? longAnswer(steps, turn++) : 'A summary.');
    const id = await time('run', () => court.attend('Read every file', { official: 'works' }));
    await court.restart();
    const get = (what: string) => court.raw('GET', `/api/edicts/${id}/${what}`);
    await time('load after a restart', () => get('memorial'));
    const events = JSON.parse(await time('events', () => get('events')));
    const eventId = events.findLast(({ type }) => type === 'model_started').id;
    for (const format of ['markdown', 'jsonl', 'otlp'])
      await time(`export, ${format}`, () => get(`export?format=${format}`));
    await time('genealogy', () => court.get(`/api/events/${eventId}/ancestry`));
    await view('conversation', `memorials/${id}`, (page) => conversation(page).getByText('South leads'));
    await view('tree', `memorials/${id}/tree`, (page) => treeOf(page).getByRole('link'));
    const backup = join(court.root, 'backup.tar.gz');
    for (const args of [['events', id], ['export', id], ['genealogy', eventId], ['verify'], ['backup', backup]])
      await time(`CLI: ${args[0]}`, () => cli(...args));
    await time('fork', async () => court.settled((await court.post(`/api/edicts/${id}/fork`, { eventId })).id));
    await time('erase', () => court.send('DELETE', `/api/edicts/${id}`));
  },
};

export const vault: Group = {
  unit: 'kB of text',
  sizes: [10, 5000],
  async run({ court, time, view }, kB) {
    await court.get('/api/vault');
    await time('upload', () => court.raw('POST', '/api/knowledge?name=a.txt', prose(kB * 1000)));
    await time('search', () => court.get('/api/memories?q=granary+district+42'));
    await time('edict with recall', () => court.attend('How many sacks has district 42?'));
    await view('documents', 'vault/documents', (page) => page.getByText('a.txt'));
    await time('export', () => court.raw('GET', '/api/vault/export'));
    await time('delete', () => court.send('DELETE', '/api/knowledge?name=a.txt'));
  },
};

export const protocol: Group = {
  unit: 'hats',
  sizes: [2, 100],
  async run({ court, time, view, cli }, hats) {
    court.write('relay.yaml', relay(hats));
    await time('CLI: check', () => cli('protocol', 'check', join(court.workspace, 'relay.yaml')));
    await time('save', () => court.send('PUT', '/api/protocols/relay', { text: relay(hats) }));
    await view('editor', 'protocols/relay', (page) => page.locator('svg').getByText('t1.go'));
    const turns = times(hats, (hat) => call('publish', { topic: `t${hat + 1}.go`, payload: 'Yours' }));
    court.model.script = ({ turn, official }) => (official && turn === 0 && turns.shift()) || 'Done.';
    await time('run', () => court.attend('Pass it on', { protocol: 'relay' }));
  },
};
