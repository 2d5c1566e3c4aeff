import { expect, test } from 'vitest';
import { windowsStart } from '../commands/run.ts';
import { seatbeltPrefix } from './seatbelt.ts';

const layers = [
  { path: '/Users/lin/a "b"', access: 'write' },
  { path: '/Users/lin/a "b"/.env', access: 'read', source: '/placeholder' },
] as const;
const profileOf = (more = {}) =>
  seatbeltPrefix(
    { layers: [...layers], cwd: '/', network: false, loopback: true, keychain: false, ...more },
    '/scratch',
  )[2];

test('on macOS a bare mktemp and a test that listens on localhost are allowed, and the rest of the network is not', () => {
  const temporary = new RegExp(/\(allow file-write\* .*\(regex #"(.*)"\)/.exec(profileOf())[1]);
  expect(['T/tmp.Ab3x', 'C/cache'].map((path) => temporary.test(`/private/var/folders/zz/k2m0000gn/${path}`))).toEqual([
    true,
    false,
  ]);
  expect(profileOf()).toContain('(allow network-bind network-inbound (local ip "localhost:*"))');
  expect(profileOf()).not.toContain('(remote ip)');
  expect(profileOf({ loopback: false })).not.toContain('localhost');
});

test('on macOS homes are closed, then the workspace is opened, then its keys are closed, and no path enters the profile', () => {
  expect(profileOf()).toMatch(
    /deny file-read-data \(subpath "\/Users"\)[\s\S]*allow file-read-data file-write\*.*P0[\s\S]*deny file-read-data.*P1/,
  );
  expect(profileOf()).not.toContain('lin/');
});

test('on Windows the code page is UTF-8 before the shell that runs the command starts', () => {
  const command = 'dir 报告 & echo "a" | more';
  const { args, env } = windowsStart(command);
  expect(args.at(-1)).toMatch(/^"chcp 65001>nul & cmd .*!VERMILION_COMMAND!/);
  expect([args.join().includes('报告'), env.VERMILION_COMMAND]).toEqual([false, command]);
});
