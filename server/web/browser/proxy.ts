import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../../errors.ts';

export const MAX_TRANSFER_MB = 50;
const CHALLENGE = 'Basic realm="court"';

export interface Proxy {
  /** As Playwright takes it. */
  settings: { server: string; username: string; password: string; bypass: string };
  close(): void;
}

interface Duties {
  /** Undefined hangs up without a word. */
  connect(url: URL, signal: AbortSignal): Promise<Socket | undefined>;
  /** Hears why a connection was refused or cut, since the browser only learns that it was. */
  report(cause: string): void;
}

const withoutProxyHeaders = (raw: string[]): string[] =>
  raw.filter((_, index) => !/^proxy-/i.test(raw[index - (index % 2)] as string));

/** The browser's only way out, so that redirects, frames, workers and sockets all meet the same rules. */
export async function startProxy({ connect, report }: Duties): Promise<Proxy> {
  const password = randomUUID();
  const closed = new AbortController();
  const sockets = new Set<Duplex>();
  const admits = ({ headers }: IncomingMessage): boolean =>
    headers['proxy-authorization'] === `Basic ${btoa(`court:${password}`)}`;

  function hold(socket: Duplex): void {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).once('close', () => sockets.delete(socket));
  }

  /** Undefined once the browser has been hung up on. */
  async function reach(address: string, from: Duplex): Promise<Socket | undefined> {
    try {
      const socket = await connect(new URL(address), AbortSignal.any([closed.signal]));
      if (socket) hold(socket);
      if (socket && !from.destroyed) return socket;
      socket?.destroy();
    } catch (error) {
      report(messageOf(error));
    }
    from.destroy();
    return undefined;
  }

  function meter(stream: Duplex | IncomingMessage, host: string, to: Duplex): void {
    let bytes = 0;
    stream.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_TRANSFER_MB * 2 ** 20 || to.destroyed) return;
      report(`${host} sent more than ${MAX_TRANSFER_MB} MB, and was cut off.`);
      to.destroy();
    });
  }

  const server = createServer({ requestTimeout: 0 }, async (asked, response) => {
    if (!admits(asked)) return void response.writeHead(407, { 'proxy-authenticate': CHALLENGE }).end();
    const socket = await reach(asked.url ?? '', asked.socket);
    if (!socket) return;
    const hangUp = (): void => void response.destroy();
    response.once('close', () => socket.destroy());
    try {
      const { host, pathname, search } = new URL(asked.url ?? '');
      const headers = withoutProxyHeaders(asked.rawHeaders);
      const onward = request({
        createConnection: () => socket,
        method: asked.method,
        path: pathname + search,
        headers,
      });
      const [answer] = (await once(asked.pipe(onward).on('error', hangUp), 'response')) as [IncomingMessage];
      response.writeHead(answer.statusCode ?? 502, withoutProxyHeaders(answer.rawHeaders));
      meter(answer, host, asked.socket);
      answer.on('error', hangUp).pipe(response);
    } catch {
      hangUp();
    }
  });
  server.on('connection', hold);
  server.on('connect', async (asked: IncomingMessage, browser: Duplex, head: Buffer) => {
    if (!admits(asked)) return void browser.end(`HTTP/1.1 407 Sign in\r\nproxy-authenticate: ${CHALLENGE}\r\n\r\n`);
    const socket = await reach(`https://${asked.url}`, browser);
    if (!socket) return;
    browser.write('HTTP/1.1 200 Connected\r\n\r\n');
    socket.write(head);
    meter(socket, asked.url ?? '', browser);
    socket.once('close', () => browser.end()).pipe(browser);
    browser.once('close', () => socket.destroy()).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { port } = server.address() as AddressInfo;
  return {
    // Chromium goes straight to loopback and link-local addresses unless it is told not to.
    settings: { server: `http://127.0.0.1:${port}`, username: 'court', password, bypass: '<-loopback>' },
    close() {
      closed.abort();
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
