import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  url: string;
  close(): void;
}

export async function listen(answer: RequestListener): Promise<Listening> {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export type Site = Listening & { requests: string[] };

/** `/search` answers as SearXNG does, with no extracts, so that the pages must be read. */
export async function servePages(pages: Record<string, string> = {}): Promise<Site> {
  const requests: string[] = [];
  const site = await listen(({ url = '' }, response) => {
    requests.push(url);
    if (url.startsWith('/search?')) {
      const listed = new URL(url, site.url).searchParams.get('pageno') === '1' ? Object.entries(pages) : [];
      const results = listed.map(([path, html]) => ({ url: site.url + path, title: /<title>([^<]*)/.exec(html)?.[1] }));
      return void response.setHeader('content-type', 'application/json').end(JSON.stringify({ results }));
    }
    const page = pages[url]?.replaceAll('{site}', site.url);
    response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page ?? 'Not found');
  });
  return { ...site, requests };
}
