import { expect, test } from 'vitest';
import { formatDuration, formatUsd } from './format.ts';
import { chooseLanguage, say } from './index.ts';

test.each([
  [['zh'], 'zh-Hans'],
  [['zh-SG'], 'zh-Hans'],
  [['zh-TW'], 'zh-Hant'],
  [['zh-Hans-HK'], 'zh-Hans'],
  [['de', 'zh-MO', 'en'], 'zh-Hant'],
  [['en-GB', 'zh-CN'], 'en'],
  [[], 'en'],
])('a browser that prefers %j gets %s', (tags, language) => {
  expect(chooseLanguage(tags)).toBe(language);
});

test('a count picks its form, and a value is never read as a placeholder', () => {
  const text = ['{n} {n, plural, one {file} other {files}} in {path}', '', ''] as const;
  expect(say(text, { n: 1, path: '{n} $&' })).toBe('1 file in {n} $&');
  expect(say(text, { n: 0, path: 'a' })).toBe('0 files in a');
});

test('a cost that is unknown or tiny is not shown as zero', () => {
  expect([null, 0, 0.00002, 0.0123, 4.5].map(formatUsd)).toEqual([
    'cost unknown',
    '$0.00',
    '<$0.0001',
    '$0.0123',
    '$4.50',
  ]);
});

test('a duration never rounds up into the next unit', () => {
  expect([40, 9999, 59_999, 3_599_999, 3_600_000].map(formatDuration)).toEqual([
    '40 ms',
    '9.9 s',
    '59 s',
    '59 min 59 s',
    '1 h 0 min',
  ]);
});
