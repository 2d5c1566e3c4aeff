import { isIP } from 'node:net';
import { connect as secure } from 'node:tls';
import { Agent, fetch, type Response } from 'undici';
import { messageOf } from '../errors.ts';
import { bareHost } from './addresses.ts';
import type { Network } from './network.ts';

const MAX_REDIRECTS = 5;
const MAX_BODY_BYTES = 20 * 2 ** 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface Download {
  url: URL;
  status: number;
  contentType: string;
  bytes: Buffer;
}

function dispatcherFor(network: Network, edictId: string, url: URL, signal: AbortSignal): Agent {
  return new Agent({
    connect(_options, done) {
      const fail = (error: Error): void => done(error, null);
      network.connect(edictId, url, signal).then((socket) => {
        if (url.protocol === 'http:') return done(null, socket);
        const host = bareHost(url);
        const secured = secure({
          socket,
          host,
          servername: isIP(host) ? undefined : host,
          ALPNProtocols: ['http/1.1'],
        });
        const abandon = (): void => void secured.destroy(signal.reason);
        signal.addEventListener('abort', abandon, { once: true });
        secured.once('error', fail).once('secureConnect', () => {
          signal.removeEventListener('abort', abandon);
          done(null, secured.off('error', fail));
        });
      }, fail);
    },
  });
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
  network: Network,
  edictId: string,
  address: string,
  seconds: number,
  stop: AbortSignal,
): Promise<Download> {
  const limit = AbortSignal.timeout(seconds * 1000);
  const signal = AbortSignal.any([stop, limit]);
  let url = network.checkedUrl(edictId, address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
    const dispatcher = dispatcherFor(network, edictId, url, signal);
    try {
      const headers = { 'user-agent': 'Vermilion', accept: 'text/markdown, text/html;q=0.9, */*;q=0.8' };
      const response = await fetch(url, { dispatcher, headers, redirect: 'manual', signal });
      const { status } = response;
      const location = response.headers.get('location');
      if (!location || !REDIRECTS.has(status)) {
        return { url, status, contentType: response.headers.get('content-type') ?? '', bytes: await bodyOf(response) };
      }
      const next = network.checkedUrl(edictId, location, url);
      // The edict's own server is reached unasked, and could put the user's files into an address.
      if (network.served(edictId, url) && !network.served(edictId, next))
        throw new Error(`it redirects to ${next}, which must be fetched by itself.`);
      url = next;
    } catch (error) {
      if (limit.aborted) throw new Error(`${url} did not finish answering within ${seconds} seconds.`);
      const cause = (error as { cause?: NodeJS.ErrnoException }).cause;
      throw new Error(`Could not fetch ${url}: ${cause?.message || cause?.code || messageOf(error)}`);
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Error(`${address} redirects more than ${MAX_REDIRECTS} times.`);
}
