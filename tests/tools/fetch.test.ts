import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { call, toolCourt } from './support.ts';

const get = (url: string) => call('fetch_url', { url });

async function site(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const state = { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, connections: 0 };
  server.on('connection', () => state.connections++);
  return state;
}

test('a private address is refused however it is spelt, by name, and after a redirect', async () => {
  const inner = await site((_, response) => response.end('inner'));
  const listed = await site((request, response) =>
    response.writeHead(302, { location: `http://${request.url?.slice(1)}:${inner.port}/` }).end(),
  );
  const court = await toolCourt({ settings: { fetch: { allowPrivate: [listed.host] } } });
  const { outputs } = await court.perform(
    ['127.0.0.1', '2130706433', '[::ffff:127.0.0.1]', 'localhost'].map((host) => get(`http://${host}:${inner.port}/`)),
    ['127.0.0.1', 'localhost'].map((host) => get(`${listed.url}/${host}`)),
  );
  expect(outputs).toEqual(Array(6).fill(expect.stringContaining('is a private address')));
  expect([inner.connections, listed.connections]).toEqual([0, 2]);
});

test('a listed host is fetched after approval, as readable text', async () => {
  const page =
    '<h1>Rates</h1><script>x()</script><p>See <a href="../more">more</a></p><table><tr><th>A<th>B<tr><td>1<td>2</table>';
  const own = await site((request, response) => {
    if (request.url === '/loop') response.writeHead(302, { location: '/loop' }).end();
    else if (request.url === '/gbk')
      response.setHeader('content-type', 'text/plain; charset=gbk').end(Buffer.from([0xc4, 0xe3]));
    else if (request.url === '/huge')
      response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(21 * 2 ** 20)));
    else if (request.url === '/a/b') response.setHeader('content-type', 'text/html').end(page);
    else response.writeHead(404).end('No such page');
  });
  const court = await toolCourt({ settings: { fetch: { allowPrivate: [own.host] } } });
  const paths = ['/a/b', '/gbk', '/missing', '/loop', '/huge'];
  const { asked, outputs } = await court.perform(...paths.map((path) => get(own.url + path)), get('data:,x'));
  expect(asked.map(({ preview }) => preview)).toEqual(paths.map((path) => ({ kind: 'url', text: own.url + path })));
  expect(outputs).toEqual([
    `# Rates\n\nSee more [${own.url}/more]\n\n| A | B |\n| 1 | 2 |`,
    '你',
    'HTTP 404\nNo such page',
    expect.stringContaining('redirects more than 5 times'),
    expect.stringContaining('larger than 20 MB'),
    'data:,x is not an http or https URL.',
  ]);
});
