import { isUtf8 } from 'node:buffer';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { call, toolCourt } from './support.ts';

async function searcher(files: Record<string, string | Uint8Array>) {
  const court = await toolCourt({ files });
  return async (...searches: object[]) => {
    return (await court.perform(...searches.map((args) => call('search_files', args)))).outputs;
  };
}

test('takes a regular expression, a glob and lines of context', async () => {
  const search = await searcher({
    'src/a.ts': 'one\r\n  const total = 1;\r\nthree\r\nfour\r\n',
    'src/deep/b.TS': 'let total2',
    'c.md': 'total.*',
    '-': 'dash',
    'odd.json/a.b:ü': 'colon',
    'node_modules/m/i.js': 'inner',
  });
  const outputs = await search(
    { query: 'total\\d|1;$', regex: true, path: 'src' },
    { query: 'total.*', path: 'c.md' },
    { query: 'const', context: '1', path: 'src' },
    { query: 'total', glob: '*.{ts,js}', path: 'src' },
    { query: 'total', glob: 'deep/*', path: 'src' },
    { query: 'total', glob: '!**/deep/**', path: 'src' },
    { query: 'b\\.ts$', regex: true, path: 'src' },
    { query: 'dash', path: '-' },
    { query: 'colon', glob: 'a.b*', path: 'odd.json' },
    { query: 'inner', path: 'node_modules' },
    { query: 'total', glob: '*.py' },
    { query: 'total(', regex: true },
  );
  const [a, b] = ['src/a.ts:2: const total = 1;', 'src/deep/b.TS:1: let total2'];
  expect(outputs).toEqual([
    `${a}\n${b}`,
    'c.md:1: total.*',
    'src/a.ts:1- one\nsrc/a.ts:2:   const total = 1;\nsrc/a.ts:3- three',
    `${a}\n${b}`,
    b,
    a,
    'src/deep/b.TS',
    '-:1: dash',
    'odd.json/a.b:ü:1: colon',
    'node_modules/m/i.js:1: inner',
    'No file fits *.py.',
    expect.stringContaining('unclosed group'),
  ]);
});

test('shows the match in a very long line, and stops at its limits', async () => {
  const many = Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`many/${index}`, 'horn']));
  const search = await searcher({ ...many, long: `${'朱'.repeat(500_000)}unicorn!`, rows: 'row\n'.repeat(30) });
  const [long, rows, horns] = await search({ query: 'unicorn' }, { query: 'row', path: 'rows' }, { query: 'horn' });
  expect(long).toBe(`long:1: ${'朱'.repeat(50)}unicorn!`);
  expect(rows).toMatch(/rows:20: row\n\[More in rows.\]$/);
  expect(horns.match(/horn/g)).toHaveLength(100);
  expect(horns).toContain('There may be more');
});

test('a right guess at a key gets the same answer as a wrong one, and no context shows it', async () => {
  const key = 'sk-0123456789abcdef';
  const search = await searcher({
    '.env': `A_KEY=${key}\n`,
    'sub/.env': 'B_KEY=hunter2',
    'copy.txt': `above\nuse ${key}\nbelow`,
    'wide.txt': Buffer.from(`\ufeff${key}`, 'utf16le'),
    id_rsa: 'hunter2',
  });
  const [wrong, ...outputs] = await search(
    ...['sk-9', 'sk-01', 'hunter'].map((query) => ({ query, regex: true, context: 1 })),
    { query: 'above|_KEY', regex: true, context: 1 },
  );
  expect(wrong).toMatch(/^No matches.\n.*not searched, such as id_rsa/);
  expect(outputs.slice(0, 2)).toEqual([wrong, wrong]);
  expect(outputs[2]).toContain('copy.txt:1: above\ncopy.txt:2- use [key hidden]\nsub/.env:1: B_KEY=[key hidden]');
});

test('names just the text that it cannot read', async () => {
  const byte = fc.constantFrom(0x41, 0x0a, 0xa1, 0xc3, 0xe4, 0xf1, 0xf8);
  const samples = fc.sample(fc.array(byte, { minLength: 1, maxLength: 5 }), { seed: 1, numRuns: 20 });
  const files = Object.fromEntries(samples.map((bytes, index) => [`f${index}`, Buffer.from(bytes)]));
  const search = await searcher({ ...files, good: 'é中😀\ufffd\r\n', 'a.png': '\0', 'zeros.CSV': 'a\0' });
  const [output] = await search({ query: '李四' });
  const unreadable = Object.keys(files).filter((name) => !isUtf8(files[name]));
  expect(/such as (.*)\. read/.exec(output)?.[1].split(', ')).toEqual([...unreadable.sort(), 'zeros.CSV']);
});
