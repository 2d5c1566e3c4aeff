import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLOCK_GRAIN_MS } from '../../../server/workspace/disk.ts';
import { call } from '../../../tests/support/model-server.ts';
import { ledger, prose } from '../gauged-court.ts';
import { FIGURES } from '../work.ts';
import type { Group } from './group.ts';

export const workspace: Group = {
  unit: 'files',
  sizes: [10, 20_000],
  async run({ court, time, view }, files) {
    for (let index = 0; index < files; index += 1) court.write(`d${index % 200}/${index}.txt`, prose(2000) + index);
    // Folders this fresh would be listed again for each call.
    await sleep(CLOCK_GRAIN_MS);
    const run = (command: string) => court.perform(call('run_command', { command }));
    await time('list_files', () => court.perform(call('list_files')));
    await time('search_files, no match', () => court.perform(call('search_files', { query: 'unicorn' })));
    await time('write_file', () => court.perform(call('write_file', { path: 'new.txt', content: FIGURES })));
    await time('first command', () => run('true'));
    await time('second command', () => run('true'));
    const { id } = await time('command that deletes a tenth', () => run('rm -r d*1'));
    await view('its files', `memorials/${id}/files`, (page) => page.locator('del', { hasText: 'The granary' }));
    await time('undo of that', () => court.post(`/api/edicts/${id}/undo`));
  },
};

export const table: Group = {
  unit: 'MB',
  sizes: [1, 40],
  async run({ court, time }, megabytes) {
    const csv = ledger(megabytes * 1e6);
    const path = JSON.parse(await time('attach', () => court.raw('POST', '/api/attachments?name=a.csv', csv))).path;
    const sql = `SELECT region, sum(amount) FROM '${path}' GROUP BY 1`;
    await time('read_file', () => court.perform(call('read_file', { path })));
    await time('first query_table', () => court.perform(call('query_table', { sql })));
    await time('second query_table', () => court.perform(call('query_table', { sql: `${sql} ORDER BY 2` })));
    const id = await court.attend('Look', { attachments: [path] });
    await time('preview', () => court.get(`/api/edicts/${id}/files/preview?path=${path}`));
  },
};

export const documents: Group = {
  unit: 'PDFs of 10 pages',
  sizes: [1, 200],
  async run({ court, time, browser }, count) {
    const page = await browser.newPage();
    await page.setContent(`<p style="break-after: page">${prose(3000)}</p>`.repeat(10));
    const pdf = await page.pdf();
    await page.close();
    // A comment at its end makes each a file of its own.
    for (let index = 0; index < count; index += 1)
      court.write(`${index}.pdf`, Buffer.concat([pdf, Buffer.from(`\n%${index}`)]));
    await time('first read_file', () => court.perform(call('read_file', { path: '0.pdf' })));
    for (const which of ['first', 'second'])
      await time(`${which} search_files`, () => court.perform(call('search_files', { query: 'unicorn' })));
  },
};

export const web: Group = {
  unit: 'kB of HTML',
  sizes: [20, 2000],
  options: { settings: { fetch: { allowPrivate: ['127.0.0.1'] } } },
  async run({ court, time }, kB) {
    const html = `<p>${prose(470)} <a href="/more">More</a></p>`.repeat(kB * 2);
    const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${site.address().port}/`;
    for (const which of ['first', 'second'])
      await time(`${which} fetch_url`, () => court.perform(call('fetch_url', { url })));
    site.close().closeAllConnections();
  },
};
