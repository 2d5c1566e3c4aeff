import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/** False for loopback, private, link-local, shared, reserved and multicast addresses, in any IPv6 wrapping. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  if (parsed.kind() === 'ipv4') return parsed.range() === 'unicast';
  if (parsed.match(NAT64)) return isPublicAddress(parsed.toByteArray().slice(12).join('.'));
  return parsed.range() === 'unicast' && parsed.match(GLOBAL_IPV6);
}

export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

export function isThisMachine(address: string): boolean {
  const parsed = ipaddr.process(address);
  const own = Object.values(networkInterfaces()).flatMap((faces) => faces ?? []);
  return ['loopback', 'unspecified'].includes(parsed.range()) || own.some((face) => face.address === parsed.toString());
}

function covers(entry: string, url: URL, address: string): boolean {
  const parsed = ipaddr.process(address);
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return range[0].kind() === parsed.kind() && parsed.match(range);
  }
  const authority = ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry.replace(/^\w+:\/\/|\/.*$/g, '');
  if (!URL.canParse(`http://${authority}`)) return false;
  const port = /:(\d+)$/.exec(authority)?.[1];
  const host = bareHost(new URL(`http://${authority}`));
  return (!port || Number(port) === portOf(url)) && (host === bareHost(url) || host === parsed.toString());
}

/** Whether `url`, whose host is or resolves to `address`, may be fetched. */
export function mayReach(url: URL, address: string, allowPrivate: readonly string[]): boolean {
  return isPublicAddress(address) || allowPrivate.some((entry) => covers(entry.trim(), url, address));
}
