import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Sieve } from '../../server/replay/sieve.ts';
import { eventSchemas } from '../../shared/events/index.ts';
import { id, json, sentence, text } from '../../shared/events/strings.ts';
import { fact, inEnglish } from '../../shared/facts/index.ts';
import { foldAll } from '../../shared/fold/index.ts';
import { EXTRAS, LEFT_OUT } from '../../shared/replay.ts';
import { byHat, flow, publish } from '../protocols/support.ts';
import { call, delegate, finish, testCourt, turns } from '../support/court.ts';
import { picture } from '../support/pictures.ts';

/** The file, with the recording in it unpacked. */
async function exported(court, edict, include = []) {
  const response = await court.fetch(`/api/edicts/${edict}/replay?include=${include}`);
  const html = await response.text();
  expect(response.status, html.slice(0, 300)).toBe(200);
  const held = gunzipSync(Buffer.from(/id="recording">([^<]*)/.exec(html)[1], 'base64')).toString();
  return { html, held, recording: JSON.parse(held) };
}

const markersIn = (held) => [...new Set(held.match(/MARK_[A-Z]+/g))].sort();
const shapeOf = ({ status, usage, assignments, conversation, files }) => ({
  status,
  usage,
  steps: Object.values(assignments).map(({ official, steps }) => [official, ...steps.map(({ kind }) => kind)]),
  remarks: conversation.map(({ kind, from }) => [kind, from]),
  files: files.map(({ path }) => path),
});

const MEMORY = 'The safe is behind the MARK_MEMORY painting';
const KEYS = ['MARK_COURTKEY-0123456789', 'MARK_DOTENV-0123456789', 'MARK_KEYFILE-77', 'sk-MARK_PASTED0123456789'];

async function markedJob() {
  const court = await testCourt({
    env: { LOCAL_KEY: KEYS[0] },
    provider: { apiKeyEnv: 'LOCAL_KEY' },
    files: {
      'in.txt': 'MARK_READ',
      'old.txt': 'MARK_DELETED',
      'edit.txt': 'MARK_BEFORE',
      '.env': `API_KEY=${KEYS[1]}`,
      'deploy.key': `pass: ${KEYS[2]}`,
      'seen.png': await picture('red'),
    },
  });
  const everywhere = `${court.workspace}/in.txt /srv/MARK_PATH/a.txt ${KEYS.join(' ')} ${court.token} ${MEMORY}`;
  court.model.script = turns({
    chancellor: [
      delegate('works', `Do it: MARK_BRIEF ${everywhere}`, { criteria: 'MARK_CRITERIA' }),
      finish(`MARK_REPLY ${everywhere}`, { files: ['out.md'] }),
    ],
    works: [
      ['in.txt', 'edit.txt', 'seen.png', 'deploy.key'].map((path) => call('read_file', { path })),
      {
        text: 'MARK_ASIDE',
        thinking: 'MARK_THINKING',
        calls: [
          call('write_file', { path: 'out.md', content: `MARK_WRITTEN ${everywhere}` }),
          call('write_file', { path: 'edit.txt', content: 'MARK_AFTER' }),
          call('delete_file', { path: 'old.txt' }),
        ],
      },
      'MARK_REPORT',
    ],
    censor: [call('verdict', { pass: true, feedback: 'MARK_VERDICT' })],
  });
  await court.post('/api/memories', [{ text: MEMORY, always: true }]);
  const edict = await court.issue(`MARK_EDICT with ${KEYS[3]}`);
  await court.decide('approve');
  await court.decide('approve');
  expect((await court.settled(edict)).status).toBe('completed');
  return { court, edict };
}

test('a replay holds the words to and from the emperor, and beyond those only what is asked for, and never a key', async () => {
  const { court, edict } = await markedJob();
  const always = ['EDICT', 'REPLY'];
  const talk = ['ASIDE', 'BRIEF', 'CRITERIA', 'REPORT', 'VERDICT'];
  const files = ['AFTER', 'BEFORE', 'WRITTEN'];
  const tools = [...files, 'BRIEF', 'CRITERIA', 'DELETED', 'READ', 'VERDICT'];
  const added = { '': [], files, talk, tools, pictures: [], memories: ['MEMORY'], paths: ['PATH'] };
  added[String(EXTRAS)] = [...Object.values(added).flat(), 'THINKING'];
  const whole = await court.get(`/api/edicts/${edict}/memorial`);
  for (const [include, names] of Object.entries(added)) {
    const { html, held, recording } = await exported(court, edict, include);
    const expected = [...new Set([...always, ...names])].map((name) => `MARK_${name}`).sort();
    expect(markersIn(held), include).toEqual(expected);
    expect(held.includes(court.root), include).toBe(include.includes('paths'));
    expect(held.includes('data:image/'), include).toBe(include.includes('pictures'));
    expect(html + held).not.toContain(court.token);
    expect(shapeOf(foldAll(recording.events))).toEqual(shapeOf(whole));
    expect(Buffer.byteLength(html)).toBeLessThan(3_000_000);

    const { texts, bytes } = await court.get(`/api/edicts/${edict}/replay/contents?include=${include}`);
    expect([markersIn(texts.join()), bytes]).toEqual([expected, Buffer.byteLength(html)]);
  }

  const fork = await court.post(`/api/edicts/${edict}/fork`, { eventId: (await court.events(edict)).at(-1).id });
  await court.settled(fork.id);
  expect(markersIn((await exported(court, fork.id)).held)).toEqual(['MARK_EDICT', 'MARK_REPLY']);
  expect((await exported(court, fork.id, EXTRAS)).held).not.toMatch(/MARK_(KEYFILE|COURTKEY|DOTENV|PASTED)/);
});

test("a protocol plays without its hats' instructions, its payloads or a compaction's summary", async () => {
  const hats = byHat({
    mason: [
      call('read_file', { path: 'a.txt' }),
      call('read_file', { path: 'b.txt' }),
      publish('built', 'MARK_PAYLOAD'),
    ],
    judge: [publish('DONE', 'MARK_REPLY')],
  });
  const court = await testCourt({
    files: {
      'flow.yml': flow({ mason: ['go', 'built', { instructions: 'MARK_INSTRUCTIONS' }], judge: ['built', 'DONE'] }),
      'a.txt': 'MARK_READ',
      'b.txt': 'MARK_READ',
    },
    script: hats,
  });
  const { id: edict, status } = await court.run('Repair the dyke', { protocol: 'flow.yml' });
  const { held, recording } = await exported(court, edict);
  expect([status, markersIn(held)]).toEqual(['completed', ['MARK_REPLY']]);
  expect(shapeOf(foldAll(recording.events))).toEqual(shapeOf(await court.get(`/api/edicts/${edict}/memorial`)));

  const compacted = { type: 'context_compacted', payload: { assignment: 'a1', summary: 'MARK_SUMMARY', keepFrom: 2 } };
  expect(new Sieve(['talk', 'tools'], String).event(compacted).payload.summary).toBe(LEFT_OUT);
});

test('a field, an event or a parameter that is new stays out, even when everything is asked for', () => {
  const sieve = new Sieve(EXTRAS, String);
  const payload = { a: 'MARK', b: 'MARK', c: { MARK: 'MARK' }, d: fact('ownFault', { text: 'MARK' }), n: 7, e: 'MARK' };
  eventSchemas.invented = z.object({ a: text, b: id.optional(), c: json, d: sentence, n: z.number() });
  try {
    const passed = sieve.event({ type: 'invented', payload, extra: 'MARK' });
    expect(JSON.stringify(passed)).not.toContain('MARK');
    expect([passed.payload.n, inEnglish(passed.payload.d)]).toEqual([7, `Vermilion met a fault: ${LEFT_OUT}`]);
  } finally {
    delete eventSchemas.invented;
  }
});

test('a document has no pictures of its pages if something must be taken out of it, and a web page is only text', async () => {
  const documents = { 'plain.docx': 'Tea sold well.', 'keyed.docx': `Sign in with ${KEYS[3]}` };
  const writes = Object.entries(documents).map(([path, markdown]) => call('write_document', { path, markdown }));
  const court = await testCourt({
    script: turns({ rites: [[...writes, call('write_file', { path: 'a.html', content: '<p>Tea</p>' })], 'Done'] }),
  });
  const { id: edict } = await court.run('Write', { official: 'rites' });
  const { held, recording } = await exported(court, edict, ['files']);
  const files = `/api/edicts/${edict}/files`;
  expect(Object.keys(recording.answers).filter((url) => url.includes('/page?'))).toEqual([
    `${files}/page?path=plain.docx&page=1`,
  ]);
  expect(recording.answers[`${files}/preview?path=a.html`]).toMatchObject({ kind: 'text', text: '<p>Tea</p>' });
  expect(markersIn(held)).toEqual([]);
});

test('too large a replay and an unknown extra are refused, with the cause', async () => {
  const noise = () => randomBytes(300_000).toString('hex').replace(/.{60}/g, '$& ');
  const writes = [1, 2, 3, 4, 5].map((n) => call('write_file', { path: `${n}.txt`, content: noise() }));
  const court = await testCourt({
    provider: { contextWindow: 10_000_000 },
    script: turns({ works: [[...writes, finish('Done')]] }),
  });
  const { id: edict } = await court.run('Write', { official: 'works' });
  const refusal = async (include) =>
    (await court.request('GET', `/api/edicts/${edict}/replay?include=${include}`)).body;
  expect((await refusal('tools')).error).toMatchObject({ code: 'too_large', message: expect.stringContaining('3 MB') });
  expect((await refusal('keys')).error).toMatchObject({
    code: 'bad_input',
    message: expect.stringContaining('memories'),
  });
  expect((await exported(court, edict)).html.length).toBeLessThan(2_000_000);
});

test('the terminal lists what a replay would hold, writes it when told to, and overwrites nothing', async () => {
  const court = await testCourt({
    script: turns({ chancellor: [delegate('works', 'Count jars'), 'Seven'], works: ['7'] }),
  });
  const { id: edict } = await court.run('How many?');
  const listed = await court.cli('replay', edict, '--include', 'talk');
  expect(listed.stdout).toMatch(/- Count jars\n[\s\S]*Left out: files, tools, pictures, memories, paths, keys\./);
  expect((await court.cli('replay', edict, '--out', 'sent.html')).code).toBe(0);
  expect(readFileSync(`${court.root}/sent.html`, 'utf8')).toBe((await exported(court, edict)).html);
  expect(await court.cli('replay', edict, '--out', 'sent.html')).toMatchObject({
    code: 1,
    stderr: 'Cannot write sent.html: it exists already.\n',
  });
});
