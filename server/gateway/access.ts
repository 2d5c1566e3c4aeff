import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { networkInterfaces } from 'node:os';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

function parse(address: string): URL | undefined {
  return URL.canParse(address) ? new URL(address) : undefined;
}

export function hostInUrl(host: string): string {
  return host.includes(':') ? `[${host}]` : host;
}

export function isWildcard(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

/** Who may talk to the court. The Host check stops DNS rebinding; the Origin check stops other sites in the same browser. */
export class Access {
  private readonly tokenDigest: Buffer;
  private readonly ownNames: string[];
  private readonly allowedHosts: () => readonly string[];

  constructor(token: string, boundTo: string, allowedHosts: () => readonly string[]) {
    const addresses = isWildcard(boundTo)
      ? Object.values(networkInterfaces()).flatMap((list) => list?.map(({ address }) => address) ?? [])
      : [boundTo];
    this.tokenDigest = hash('sha256', token, 'buffer');
    this.ownNames = [...LOOPBACK, ...addresses.map((address) => hostInUrl(address.toLowerCase()))];
    this.allowedHosts = allowedHosts;
  }

  refusalOfPlace({ headers }: IncomingMessage): CourtError | undefined {
    const host = parse(`http://${headers.host ?? ''}`);
    if (!host || !(this.ownNames.includes(host.hostname) || this.isListed(host))) {
      return new CourtError('forbidden', fact('foreignHost', { host: headers.host }));
    }
    if (headers.origin === undefined) return undefined;
    const origin = parse(headers.origin);
    // Another port of this machine is another program. A listed name may be a proxy's, with a port of its own.
    const same =
      origin && (this.isListed(origin) || (this.ownNames.includes(origin.hostname) && origin.port === host.port));
    return same ? undefined : new CourtError('forbidden', fact('foreignSite', { site: headers.origin }));
  }

  refusalOfToken(token: unknown): CourtError | undefined {
    if (typeof token === 'string' && timingSafeEqual(hash('sha256', token, 'buffer'), this.tokenDigest))
      return undefined;
    return new CourtError('unauthorized', fact('badToken'));
  }

  private isListed({ hostname }: URL): boolean {
    return this.allowedHosts().some(
      (listed) => parse(listed.includes('://') ? listed : `http://${listed}`)?.hostname === hostname,
    );
  }
}

export function bearerToken({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
}
