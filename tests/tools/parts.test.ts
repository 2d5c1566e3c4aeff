import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { list } from 'tar';
import { expect, test } from 'vitest';
import { backUp } from '../../server/backup/backup.ts';
import { pdf, sample } from '../documents/support.ts';
import { referenceServer } from '../integrations/support/programs.ts';
import { call, testCourt, turns } from '../support/court.ts';
import { picture } from '../support/pictures.ts';

const WORKS = { official: 'works' };
const [red, blue] = await Promise.all([picture('red'), picture('blue')]);
const read = (path) => call('read_file', { path });
const report = ({ results }) => results.join('\n');
const seen = (court) => court.model.requests.at(-1).pictures;
const stored = ({ home }) => readdirSync(join(home, 'parts')).filter((name) => !name.includes('.'));

test('a picture is stored once outside the journal, is backed up, and goes with the last memorial that holds it', async () => {
  const court = await testCourt({
    files: { 'a.png': red, 'same.png': red, 'b.png': blue },
    script: turns({ works: [[read('same.png'), read('b.png')], 'Seen'] }),
  });
  const { id } = await court.run('Look', { ...WORKS, attachments: ['a.png'] });
  expect(court.model.requests.map(({ pictures }) => pictures)).toEqual([[red], [red, red, blue]]);
  expect(stored(court)).toHaveLength(2);
  expect(JSON.stringify(await court.events(id))).not.toContain(red.toString('base64'));
  await backUp(court.home, join(court.root, 'court.tar.gz'));
  const packed = [];
  await list({ file: join(court.root, 'court.tar.gz'), onReadEntry: ({ path }) => packed.push(path) });
  expect(packed).toEqual(expect.arrayContaining(stored(court).map((hash) => `parts/${hash}`)));

  court.write('a.png', 'changed since');
  court.model.script = () => 'Seen again';
  const fork = await court.post(`/api/edicts/${id}/fork`, { eventId: (await court.events(id, 'model_started'))[0].id });
  await court.settled(fork.id);
  const hashes = stored(court);
  const statuses = hashes.map(async (hash) => (await court.fetch(`/api/edicts/${fork.id}/parts/${hash}`)).status);
  expect((await Promise.all(statuses)).sort()).toEqual([200, 404]);
  await court.send('DELETE', `/api/edicts/${id}`);
  expect(stored(court).map((hash) => readFileSync(join(court.home, 'parts', hash)))).toEqual([red]);
  await court.restart();
  await court.post(`/api/edicts/${fork.id}/follow-up`, { text: 'And now?' });
  await court.settled(fork.id);
  expect(seen(court)).toEqual([red]);
  await court.send('DELETE', `/api/edicts/${fork.id}`);
  expect(readdirSync(join(court.home, 'parts'))).toEqual([]);
});

test('a picture is known by its bytes, and one that no model takes is refused with the cause', async () => {
  const jpeg = await picture('red', { format: 'jpeg' });
  const large = await picture('red', { width: 2000, height: 2000 });
  const files = {
    'really-jpeg.PNG': jpeg,
    'cut.png': large.subarray(0, large.length / 2),
    'empty.jpg': '',
  };
  const court = await testCourt({ files, script: turns({ works: [Object.keys(files).map(read), 'Done'] }) });
  const { id } = await court.run('Look', { ...WORKS, attachments: ['cut.png'] });
  const { results, brief } = court.model.requests.at(-1);
  const causes = ['40 x 30 pixels', 'not a whole', 'not a whole'];
  expect(results).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  expect(brief).toContain('cut.png cannot be shown');
  expect(seen(court)).toEqual([jpeg]);
  const parts = (await court.events(id, 'tool_finished')).flatMap(({ payload }) => payload.parts ?? []);
  expect(parts).toMatchObject([{ mediaType: 'image/jpeg' }]);
});

test('a picture is turned upright, scaled and converted, and a page of a PDF is shown as one', async () => {
  const sideways = await picture('red', { width: 4000, height: 2000, format: 'jpeg' });
  const files = {
    'photo.jpg': await sharp(sideways).withMetadata({ orientation: 6 }).toBuffer(),
    'strip.png': await picture('red', { width: 16_000, height: 20 }),
    'scan.tiff': await picture('red', { format: 'tiff' }),
    'a.pdf': pdf(['', { draws: '', more: '/Rotate 90' }]),
  };
  const reads = Object.keys(files).map((path) => call('read_file', { path, look: path === 'a.pdf' ? 2 : undefined }));
  const court = await testCourt({ files, script: turns({ works: [reads, 'Done'] }) });
  await court.run('Look', WORKS);
  const sent = await Promise.all(seen(court).map((bytes) => sharp(bytes).metadata()));
  expect(sent.map(({ format, width, height, exif }) => [format, width, height, exif])).toEqual([
    ['jpeg', 1414, 2828, undefined],
    ['png', 8000, 10, undefined],
    ['png', 40, 30, undefined],
    ['png', 1592, 1194, undefined],
  ]);
});

test('pictures count in the context, and the older ones go before any words are summarised', async () => {
  const [first, second] = await Promise.all(['red', 'blue'].map((c) => picture(c, { width: 1200, height: 1000 })));
  const court = await testCourt({
    files: { 'a.png': first, 'b.png': second },
    provider: { contextWindow: 7400 },
    script: turns({ works: [[read('a.png'), read('./a.png')], read('b.png'), 'Done'] }),
  });
  const { id } = await court.run('Look', WORKS);
  expect(court.model.requests.map(({ pictures }) => pictures)).toEqual([[], [first, first], [second]]);
  expect(court.model.requests.at(-1).transcript).toContain('a.png is not shown: it was dropped');
  expect(await court.events(id, 'context_compacted')).toEqual([]);
});

test('a request holds the latest twenty pictures', async () => {
  const files = Object.fromEntries(Array.from({ length: 21 }, (_, n) => [`${n}.png`, n === 0 ? blue : red]));
  const court = await testCourt({ files });
  await court.run('Look', { ...WORKS, attachments: Object.keys(files) });
  expect(seen(court)).toEqual(Array(20).fill(red));
  expect(court.model.requests[0].brief).toContain('[0.png is not shown: later pictures');
});

test.each([
  { status: 400, message: 'unknown variant `image_url`, expected `text`' },
  { status: 500, message: 'image input is not supported - hint: you may need to provide the mmproj' },
])('a model that refuses a picture with $status is told of it, and is sent no other', async (error) => {
  const court = await testCourt({
    files: { 'a.png': red, 'b.png': blue },
    script: ({ pictures, brief }) => (pictures.length > 0 ? { error } : brief),
  });
  for (const path of ['a.png', 'b.png']) {
    const { reply } = await court.run('Look', { ...WORKS, attachments: [path] });
    expect(reply).toContain(`${path} is not shown: this model cannot see`);
  }
  expect(court.model.requests.map(({ pictures }) => pictures.length)).toEqual([1, 0, 0]);
});

test('a model that cannot see gets the words of a picture by OCR, marked as such', { timeout: 120_000 }, async () => {
  const court = await testCourt({
    files: { 'bill.png': sample('receipt.png') },
    script: ({ pictures, brief }) => (pictures.length > 0 ? { error: { status: 400, message: 'No images' } } : brief),
  });
  const { reply } = await court.run('Look', { ...WORKS, attachments: ['bill.png'] });
  expect(reply).toMatch(/cannot see pictures.*Read by OCR.*Total.*386\.50/s);
});

test('a model that has seen one picture and refuses another goes on seeing, as does one that fails for another cause', async () => {
  const court = await testCourt({ files: { 'a.png': red, 'b.png': blue } });
  const error = { status: 400, message: 'No' };
  const look = (path) => court.run('Look', { ...WORKS, attachments: [path] });
  court.model.script = () => ({ error });
  expect((await look('a.png')).status).toBe('failed');
  court.model.script = ({ pictures, brief }) => (pictures[0]?.equals(blue) ? { error } : brief);
  await look('a.png');
  expect((await look('b.png')).reply).toContain('the provider refused it');
  await look('a.png');
  expect(seen(court)).toEqual([red]);
});

test("an MCP server's picture reaches the official, and its other bytes are kept as a file", async () => {
  const court = await testCourt({
    files: { 'a.png': red, 'a.wav': 'RIFF' },
    settings: {
      mcpServers: { files: referenceServer('filesystem', '.') },
      officials: { works: { mcpServers: ['files'] } },
    },
  });
  const calls = ['a.png', 'a.wav'].map((name) =>
    call('mcp__files__read_media_file', { path: join(court.workspace, name) }),
  );
  court.model.script = turns({ works: [calls, report] });
  const id = await court.issue('Look', WORKS);
  for (const approval of await court.approvals(2))
    await court.post(`/api/approvals/${approval.id}`, { decision: 'approve' });
  await court.settled(id);
  expect(seen(court)).toEqual([red]);
  const parts = (await court.events(id, 'tool_finished')).flatMap(({ payload }) => payload.parts);
  const { hash } = parts.find(({ mediaType }) => mediaType === 'audio/wav');
  expect(await (await court.fetch(`/api/edicts/${id}/parts/${hash}`)).text()).toBe('RIFF');
});
