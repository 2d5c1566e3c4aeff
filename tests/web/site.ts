import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Pages on loopback, by path: HTML, or a listener. `heard` has each request as `GET /path`. */
export async function startSite(pages: Record<string, string | RequestListener> = {}) {
  const heard: string[] = [];
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    if (path === '/favicon.ico') return void response.writeHead(204).end();
    heard.push(`${request.method} ${request.url}`);
    const page = pages[path];
    if (typeof page === 'function') page(request, response);
    else
      response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page ?? 'No such page');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const site = { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, heard, connections: 0 };
  server.on('connection', () => site.connections++);
  return Object.assign(site, { server, close: () => server.close().closeAllConnections() });
}

/** The ref of the element that the outlines last named with `words`. */
export const refIn = (transcript: string, words: string) =>
  [...transcript.matchAll(new RegExp(`${words}[^\\n]*?\\[ref=(\\w+)\\]`, 'g'))].at(-1)?.[1];
