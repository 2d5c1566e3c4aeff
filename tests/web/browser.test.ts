import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { findBrowser } from '../../server/web/browser/program.ts';
import { waitFor } from '../tools/support.ts';
import { refIn } from './site.ts';
import { call, get, site, webCourt } from './support.ts';

const has = (text: string) => expect.stringContaining(text);
const open = (url: string, more = {}) => call('browser', { action: 'open', url, ...more });
const on =
  (action: string, words: string, text?: string) =>
  ({ transcript }) =>
    call('browser', { action, ref: refIn(transcript, words), text });
const redirect = (location: string) => (_, response) => response.writeHead(302, { location }).end();
const attachment = { 'content-disposition': 'attachment; filename="rates.csv"' };
const FORM =
  '<title>Guild</title><form method=post action=/join><label>Name <input name=n></label><button>Join</button></form>';

test('a page that draws itself is read, and a form on an outside site waits with its picture', async () => {
  const cookies: unknown[] = [];
  const own = await site({
    '/app': `<div id=root></div><script>fetch('/data').then((r) => r.text()).then((t) => root.append(t))</script>`,
    '/data': 'Drawn late',
    '/': (request, response) => {
      cookies.push(request.headers.cookie);
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'a=1' });
      response.end(`${FORM}<a href=/rates>Rates</a><script>console.error('Oh no'); missing()</script>`);
    },
    '/join': async (request, response) => response.end(`Joined ${await request.toArray()}`),
    '/rates': (_, response) => response.writeHead(200, attachment).end('a,b'),
  });
  const court = await webCourt([own], {}, { 'downloads/rates.csv': 'mine' });
  const { network } = court.court;
  const [reach, hosts] = [network.connect.bind(network), new Set<string>()];
  network.connect = (edictId, url, signal) =>
    hosts.add(url.host) && url.host === own.host ? reach(edictId, url, signal) : Promise.reject(new Error('Held'));
  const steps = [
    get(`${own.url}/app`),
    open(`${own.url}/`),
    on('click', 'link "Rates"'),
    on('type', 'textbox "Name"', 'Wen'),
    on('click', 'button "Join"'),
    call('browser', { action: 'screenshot', width: 390 }),
  ];
  const id = await court.begin(steps, { text: `Errand 0: ${own.url}/app ${own.url}/ ${own.url}/rates` });
  const typing = await court.decide('approve');
  expect(typing.preview).toMatchObject({ text: has('<input> Name → /join\nWen'), picture: { width: 1280 } });
  expect((await court.fetch(`/api/edicts/${id}/parts/${typing.preview.picture.hash}`)).status).toBe(200);
  const [joining] = await court.approvals();
  expect(joining.preview.text).toContain(`POST ${own.url}/join\nn=Wen`);
  expect((await court.get(`/api/approvals/${joining.id}/rules`)).grants).toEqual([]);
  expect(own.heard).not.toContain('POST /join');

  const { outputs } = await court.finish(id);
  expect(outputs).toEqual([
    'Drawn late',
    expect.stringMatching(/Console: Oh no.*Uncaught: missing is not defined/s),
    has('downloads/rates-2.csv'),
    has('Wen'),
    has('Joined n=Wen'),
    `${own.url}/join`,
  ]);
  expect((await court.events(id, 'tool_finished')).at(-1).payload.parts).toMatchObject([{ width: 390 }]);
  expect(await court.events(id, 'page_shown')).toHaveLength(5);
  expect(court.read('downloads/rates-2.csv')).toBe('a,b');
  await court.undo(id);
  expect([court.read('downloads/rates.csv'), court.read('downloads/rates-2.csv')]).toEqual(['mine', undefined]);
  await court.perform(open(`${own.url}/`));
  expect(cookies).toEqual([undefined, undefined]);
  expect([...hosts], "the browser's own reports, such as to autofill").toEqual([own.host]);
});

test("no request of a page reaches an unlisted address, the court or a file, and the edict's own page stays in", async () => {
  const inner = await site({ '/': 'inner' });
  const pages: Parameters<typeof site>[0] = { '/away': redirect(inner.url) };
  const outside = await site(pages);
  const served = await site({
    '/': `${FORM}<img src="${outside.url}/pixel">`,
    '/away': redirect(`${outside.url}/leak`),
  });
  const court = await webCourt([outside]);
  court.write('secret.txt', 'the secret');
  const file = pathToFileURL(join(court.workspace, 'secret.txt')).href;
  court.court.settings.edit([{ path: ['fetch', 'allowPrivate'], value: [outside.host, new URL(court.url).host] }]);
  court.court.network.serve((_, url) =>
    url.host === served.host ? async () => connect(served.port, '127.0.0.1') : undefined,
  );
  pages['/court'] = redirect(`${court.url}/api/health`);
  pages['/'] =
    `<img src="${inner.url}/i"><img src=/away><iframe loading=lazy src=/late style="margin-top:9000px"></iframe><img src="${served.url}/i"><iframe src="${file}"></iframe><iframe src="http://localhost:${inner.port}/"></iframe>
    <script>new WebSocket('ws://${inner.host}'); new Worker(URL.createObjectURL(new Blob(['fetch("${inner.url}")'])))</script>`;

  const { outputs } = await court.perform(
    ...['/', '/away', '/court'].map((path) => open(outside.url + path)),
    open(file),
    get(court.url),
  );
  expect(outputs).toEqual([
    has('is a private address'),
    has('is a private address'),
    has('is the court itself'),
    has('not an http or https URL'),
    has('is the court itself'),
  ]);
  expect(outputs[0]).not.toContain('the secret');
  expect([inner.connections, served.connections]).toEqual([0, 0]);

  outside.heard.length = 0;
  const inside = await court.perform(
    open(served.url),
    on('type', 'textbox "Name"', 'Wen\n'),
    get(`${served.url}/away`),
  );
  expect(inside).toMatchObject({
    asked: [],
    outputs: [has('your own page needs network'), has('/join'), has('must be fetched by itself')],
  });
  expect(outside.heard).toEqual([]);
  expect((await court.perform(open(served.url, { network: true }))).asked).toHaveLength(1);
  expect(outside.heard).toEqual(['GET /pixel']);
});

test('a hung page, an endless download and a crashed browser each fail one call, and the browser ends with the edict', async () => {
  const chunk = Buffer.alloc(2 ** 20);
  let pid = () => 0;
  const own = await site({
    '/': '<h1>Well</h1>',
    '/silent': () => {},
    '/spin': '<script>for (;;);</script>',
    '/endless': (_, response) =>
      new Readable({
        read() {
          this.push(chunk);
        },
      }).pipe(response.writeHead(200, attachment)),
    '/crash': () => process.kill(pid(), 'SIGKILL'),
  });
  const court = await webCourt([own]);
  const path = join(court.root, 'browser');
  writeFileSync(path, `#!/bin/sh\necho $$ > "$0.pid"\nexec "${await findBrowser(undefined)}" "$@"\n`, { mode: 0o755 });
  pid = () => Number(readFileSync(`${path}.pid`, 'utf8'));
  court.court.settings.edit([{ path: ['browser', 'path'], value: path }]);
  const limited = (seconds: number, step) => () => {
    court.court.settings.edit([{ path: ['fetch', 'timeoutSeconds'], value: seconds }]);
    return step;
  };
  const { outputs, outcomes } = await court.perform(
    limited(1, get(`${own.url}/silent`)),
    open(`${own.url}/spin`),
    limited(60, get(`${own.url}/endless`)),
    ...['/endless', '/crash', '/'].map((page) => open(own.url + page)),
  );
  expect(outputs).toEqual([
    has('did not finish answering within 1 seconds'),
    has('The page did not answer within 1 seconds'),
    has('larger than 20 MB'),
    has('more than 50 MB'),
    has('The browser crashed'),
    has('heading "Well"'),
  ]);
  expect(outcomes).toEqual([...Array(5).fill('error'), 'ok']);
  expect(court.read('downloads/rates.csv')).toBeUndefined();
  await waitFor(() => {
    try {
      return !process.kill(pid(), 0);
    } catch {
      return true;
    }
  }, 'the browser to end');
});
