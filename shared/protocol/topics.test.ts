import { expect, test } from 'vitest';
import { matches } from './topics.ts';

test.each([
  ['*', 'a.b.c', true],
  ['build.*', 'build.done', true],
  ['*.error', 'build.error', true],
  ['build.*', 'build', false],
  ['build.*', 'build.a.b', false],
  ['bui*', 'build', false],
  ['**', 'build', false],
  ['Build.done', 'build.done', false],
])('%s against %s is %s', (pattern, topic, expected) => expect(matches(pattern, topic)).toBe(expected));
