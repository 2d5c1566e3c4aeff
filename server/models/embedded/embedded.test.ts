import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { inEnglish } from '../../../shared/facts/index.ts';
import { ask, modelsWith, READ_FILE, scratchHome, wire } from '../../../tests/support/provider-wire.ts';
import { Download } from './download.ts';
import { choiceGrammar, toolCallGrammar } from './grammar.ts';
import { writeTurn } from './turn.ts';

describe('the grammar, as llama.cpp reads it', async () => {
  const { getLlama } = await import('node-llama-cpp');
  const llama = await getLlama({ build: 'never', gpu: false });
  const judge = {
    name: 'judge',
    parameters: {
      type: 'object',
      properties: {
        grade: { enum: ['上', 'a"b'] },
        tags: { type: 'array', items: { type: ['string', 'null'] } },
        extra: {},
      },
    },
  };
  const grammar = await llama.createGrammar({ grammar: toolCallGrammar([READ_FILE, judge]) });

  test.each([
    ['read_file', { path: '奏折\n"a"' }, true],
    ['read_file', { path: 'a', from: 3 }, true],
    ['judge', {}, true],
    ['judge', { grade: 'a"b', extra: { any: [1.5, true] } }, true],
    ['judge', { tags: ['x', null] }, true],
    ['read_file', {}, false],
    ['read_file', { path: 7 }, false],
    ['read_file', { path: 'a', invented: 1 }, false],
    ['judge', { grade: 'best' }, false],
    ['delete_file', { path: 'a' }, false],
  ])('%s %j: %s', (name, args, allowed) => {
    expect(grammar._testText(JSON.stringify({ name, arguments: args }))).toBe(allowed);
  });

  test('holds a choice to the names given, whatever they hold', async () => {
    const names = ['a "b".md', '奏折\\[1].txt', 'a'];
    const choice = await llama.createGrammar({ grammar: choiceGrammar(names) });
    expect([...names, ' a\n', 'b', 'a, a'].map((text) => choice._testText(text))).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});

describe('a turn', () => {
  /** The model writes `output` a character at a time. */
  async function turn(tools, output, exhausted = false, form = undefined) {
    const seen = { shown: '', grammar: undefined };
    const writer = {
      exhausted,
      async *write(_, grammar) {
        seen.grammar = grammar;
        yield* output;
      },
    };
    const stream = (channel, text) => {
      if (channel === 'text') seen.shown += text;
    };
    return { ...(await writeTurn(writer, { tools, form }, stream)), ...seen };
  }

  test('with tools is one call under their grammar', async () => {
    expect(await turn([READ_FILE], '\n{"name": "read_file", "arguments": {"path": "a"}}\n')).toMatchObject({
      calls: [{ name: 'read_file', args: { path: 'a' } }],
      shown: '',
      grammar: expect.stringContaining('read_file'),
    });
  });

  test('that calls reply streams as plain words', async () => {
    const reply = await turn([READ_FILE], '{"name": "reply", "arguments": {"text": "\\"\\u6731\\"\\n批"}}');
    expect(reply).toMatchObject({ text: '"朱"\n批', shown: '"朱"\n批', calls: [] });
  });

  test('with a tool that answers has no other way to, and streams its words', async () => {
    const finish = { ...READ_FILE, name: 'finish', kind: 'answer' };
    const reply = await turn([finish], '{"name": "finish", "arguments": {"answer": "Done", "status": "done"}}');
    expect(reply).toMatchObject({
      shown: 'Done',
      calls: [{ name: 'finish' }],
      grammar: expect.not.stringContaining('reply'),
    });
  });

  test('that runs out of tokens makes no call', async () => {
    const reply = await turn([READ_FILE], '{"name": "read_file", "arguments": {"path": "a', true);
    expect(reply).toMatchObject({ calls: [], truncated: true });
  });

  test('that fills in a form ends before the first of its marks, even one that came in pieces', async () => {
    const form = { until: ['</file>', '`'] };
    expect(await turn([], ' Tea\n</file> and `more', false, form)).toMatchObject({ text: 'Tea', grammar: undefined });
  });

  test('without tools is free prose', async () => {
    expect(await turn([], '<think>plan</think>Done')).toMatchObject({
      text: 'Done',
      thinking: 'plan',
      grammar: undefined,
    });
  });
});

describe('the model file', () => {
  test('is never fetched unasked: the error gives its size', async () => {
    await expect(ask(modelsWith({}).model('embedded'))).rejects.toThrow(/2\.5 GB\) is not downloaded/);
  });

  test('must exist and be GGUF', async () => {
    const folder = scratchHome({ 'page.gguf': '<html>' });
    const from = (name) =>
      ask(modelsWith({ providers: { own: { kind: 'embedded', file: join(folder, name) } } }).model('own/m'));
    await expect(from('page.gguf')).rejects.toThrow('not a model in GGUF format');
    await expect(from('gone.gguf')).rejects.toThrow('Cannot read the model file');
  });
});

describe('the download', () => {
  const bytes = Buffer.from('GGUF'.repeat(1000));
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const model = {
    label: 'M',
    license: 'MIT',
    repository: 'org/m',
    revision: 'abc',
    name: 'm.gguf',
    bytes: bytes.length,
    sha256,
  };
  const rest = (response, { headers }) =>
    response.writeHead(206).end(bytes.subarray(Number(/\d+/.exec(headers.range)[0])));

  test('resumes after a pause and a restart, through a redirect', async () => {
    const folder = scratchHome();
    const hub = await wire(
      (response) => response.writeHead(206).write(bytes.subarray(0, 1500)),
      (response) => response.writeHead(302, { location: '/cdn' }).end(),
      rest,
    );
    const first = new Download(model, folder, () => {});
    void first.start(hub.url);
    await vi.waitFor(() => expect(first.state).toMatchObject({ status: 'downloading', received: 1500 }), 20_000);
    await first.pause();
    expect(first.state).toMatchObject({ status: 'absent', received: 1500, error: undefined });

    const states = [];
    await new Download(model, folder, (state) => states.push(state)).start(hub.url);
    expect(states.at(-1).status).toBe('ready');
    expect(hub.requests[0].url).toBe('/org/m/resolve/abc/m.gguf');
    expect(hub.requests[2].headers.range).toBe('bytes=1500-');
    expect(readFileSync(join(folder, 'm.gguf'))).toEqual(bytes);
  });

  test('starts again when the server ignores the range', async () => {
    const download = new Download(model, scratchHome({ 'm.gguf.part': 'GGUF' }), () => {});
    await download.start((await wire((response) => response.end(bytes))).url);
    expect(download.state.status).toBe('ready');
  });

  test.each([
    ['checksum', (response) => response.end(Buffer.alloc(bytes.length))],
    ['HTTP 403', (response) => response.writeHead(403).end()],
    ['incomplete', (response) => response.end('GGUF')],
  ])('reports "%s" and leaves no model', async (words, handler) => {
    const folder = scratchHome();
    const download = new Download(model, folder, () => {});
    await download.start((await wire(handler)).url);
    expect(download.state.status).toBe('absent');
    expect(inEnglish(download.state.error)).toContain(words);
    expect(existsSync(join(folder, 'm.gguf'))).toBe(false);
  });
});
