import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, fetch, type Response } from 'undici';
import { messageOf } from '../errors.ts';
import { bareHost, mayReach } from './addresses.ts';

const MAX_REDIRECTS = 5;
const MAX_BODY_BYTES = 20 * 2 ** 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface Download {
  url: URL;
  status: number;
  contentType: string;
  bytes: Buffer;
}

function refusal(url: URL): Error {
  return new Error(
    `${url.host} is a private address. The emperor can list it under fetch.allowPrivate in the settings.`,
  );
}

/** Checks what can be checked without asking DNS. */
export function checkedUrl(text: string, allowPrivate: readonly string[], base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') throw new Error(`${text} is not an http or https URL.`);
  if (url.username || url.password) throw new Error('A URL may not hold a user name or password.');
  if (isIP(bareHost(url)) && !mayReach(url, bareHost(url), allowPrivate)) throw refusal(url);
  return url;
}

/** The addresses that are checked are the ones connected to, so a name cannot resolve otherwise in between. */
function guardedLookup(url: URL, allowPrivate: readonly string[]): LookupFunction {
  return (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      const allowed = error ? [] : found.filter(({ address }) => mayReach(url, address, allowPrivate));
      if (!allowed[0]) done(error ?? refusal(url), '');
      else if (options.all) done(null, allowed);
      else done(null, allowed[0].address, allowed[0].family);
    });
  };
}

async function bodyOf(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Error(`The answer is larger than ${MAX_BODY_BYTES / 2 ** 20} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function download(
  address: string,
  allowPrivate: readonly string[],
  signal: AbortSignal,
): Promise<Download> {
  let url = checkedUrl(address, allowPrivate);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
    const dispatcher = new Agent({ connect: { lookup: guardedLookup(url, allowPrivate) } });
    try {
      const headers = { 'user-agent': 'Vermilion', accept: 'text/markdown, text/html;q=0.9, */*;q=0.8' };
      const response = await fetch(url, { dispatcher, headers, redirect: 'manual', signal });
      const { status } = response;
      const location = response.headers.get('location');
      if (!location || !REDIRECTS.has(status)) {
        return { url, status, contentType: response.headers.get('content-type') ?? '', bytes: await bodyOf(response) };
      }
      url = checkedUrl(location, allowPrivate, url);
    } catch (error) {
      const cause = (error as { cause?: NodeJS.ErrnoException }).cause;
      throw new Error(`Could not fetch ${url}: ${cause?.message || cause?.code || messageOf(error)}`);
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Error(`${address} redirects more than ${MAX_REDIRECTS} times.`);
}
