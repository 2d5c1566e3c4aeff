import { posix, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { isInside, isMisleading } from './paths.ts';

test.each([
  ['C:\\court\\奏折.md', true],
  ['c:/COURT/a/..b', true],
  ['C:\\court2\\x', false],
  ['C:\\court\\..\\x', false],
  ['D:\\court\\x', false],
  ['\\\\server\\share\\court\\x', false],
])('on Windows, %s is in c:\\court: %s', (path, inside) => {
  expect(isInside('c:\\court', path, win32)).toBe(inside);
});

test('names that Windows reads as something else are misleading there alone', () => {
  for (const path of ['NUL', 'a\\con.txt', '.git.\\config', '.env ', 'a.txt:stream']) {
    expect([isMisleading(path, win32), isMisleading(path, posix)], path).toEqual([true, false]);
  }
  for (const path of ['C:\\court\\奏折.md', '.\\a\\..\\console.txt', '.'])
    expect(isMisleading(path, win32)).toBe(false);
});
