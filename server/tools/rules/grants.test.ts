import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grantText } from '../../../shared/rules.ts';
import { offerOf } from './grants.ts';
import { wordsOf } from './words.ts';

test.each([
  ...[
    '; b',
    ' && b',
    ' | b',
    ' &',
    '\nb',
    '\rb',
    ' $(b)',
    ' `b`',
    ' "$(b)"',
    ' $B',
    ' > b',
    ' <(b)',
    ' *',
    ' {a,b}',
    ' ~',
    ' \\',
    " 'open",
    ' # b',
  ].map((ending) => `npm test${ending}`),
  'PATH=. npm test',
  '(npm test)',
  '',
])('%j is no simple command', (command) => {
  expect(wordsOf(command)).toBeUndefined();
});

test.skipIf(process.platform === 'win32')('a simple command has the words that the shell gives it', () => {
  const piece = fc.constantFrom(
    'a',
    '奏',
    ' ',
    ' ',
    '-x=1',
    "'",
    '"',
    "'; $b'",
    '"c d"',
    "''",
    '$',
    ';',
    '\\',
    '*',
    '%',
  );
  const lines = fc
    .sample(fc.array(piece, { maxLength: 6 }), { seed: 1, numRuns: 1000 })
    .map((pieces) => `show x ${pieces.join('')}`);
  const simple = lines.filter((line) => wordsOf(line));
  const script = ['show() { printf "<%s>" show "$@"; echo; }', ...simple].join('\n');
  const shown = execFileSync('/bin/sh', ['-c', script], { encoding: 'utf8' }).trimEnd().split('\n');
  expect(simple.length).toBeGreaterThan(200);
  expect(shown).toEqual(simple.map((line) => `<${wordsOf(line)?.join('><')}>`));
});

test.each([
  ['npm test -- a.js', 'npm test …'],
  ['npm run lint', 'npm run lint …'],
  ['python3 -m pytest -q', 'python3 -m pytest …'],
  ['cd app && npm test', 'cd app && npm test …'],
  ['ls -l src', 'ls …'],
  ['git -C sub status', undefined],
  ['/bin/bash build.sh', undefined],
  ['uv run python a.py', undefined],
  ['rm a', undefined],
])('for %s, the wider rule offered is %s', (command, wider) => {
  expect(offerOf('run_command', { command }).grants.map(grantText)).toEqual(wider ? [command, wider] : [command]);
});
