import { expect, test } from 'vitest';
import { isPublicAddress, mayReach } from './addresses.ts';

test('only global unicast addresses are public', () => {
  const others = `0.0.0.0 10.1.2.3 100.64.0.1 127.8.8.8 169.254.1.1 172.31.0.1 192.168.1.1 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 ::a00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fd00::1 fe80::1 fec0::1 ff02::1`;
  expect(others.split(/\s+/).filter(isPublicAddress)).toEqual([]);
  for (const address of ['172.32.0.1', '::ffff:11.0.0.1', '64:ff9b::b00:1', '2a00::1'])
    expect(isPublicAddress(address), address).toBe(true);
});

test.each([
  ['Wiki.LAN', 'http://wiki.lan:81/', true],
  ['https://wiki.lan/', 'https://wiki.lan/a', true],
  ['wiki.lan:80', 'http://wiki.lan/', true],
  ['wiki.lan:80', 'http://wiki.lan:81/', false],
  ['wiki.lan', 'http://wiki.lan.example/', false],
  ['10.0.0.5', 'http://wiki.lan/', true],
  ['10.0.0.0/24', 'http://wiki.lan/', true],
  ['10.0.1.0/24', 'http://wiki.lan/', false],
  ['fd00::/8', 'http://wiki.lan/', false],
  ['', 'http://wiki.lan/', false],
])('the entry "%s" lets %s at 10.0.0.5 through: %s', (entry, url, allowed) => {
  expect(mayReach(new URL(url), '10.0.0.5', [entry])).toBe(allowed);
});
