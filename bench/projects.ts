// How long a project of 100,000 files takes to open and to search, in a tree and in one folder.
// npm run bench -- projects
import { mkdirSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright';
import { openProject } from '../e2e/support/projects.ts';
import { chromiumOptions } from '../scripts/chromium.ts';
import { Harness, waitFor } from '../tests/support/harness.ts';
import { median } from './support/contest.ts';

const FILES = 100_000;
const ROUNDS = 5;
const LAYOUTS = { 'in 1,000 folders': 1000, 'in one folder': 0 };
const STEMS = ['Invoice', 'scan', '会议纪要', 'IMG', 'report draft'];

function fill(root: string, folders: number): void {
  mkdirSync(root);
  for (let i = 0; i < FILES; i++) {
    const folder = folders ? join(root, `batch ${i % folders}`) : root;
    if (i < folders) mkdirSync(folder);
    writeFileSync(join(folder, `${STEMS[i % STEMS.length]} ${i}.txt`), '');
  }
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** From Enter in the list of projects to the end of the frame that shows the files. */
async function opening(page: Page, name: string): Promise<number> {
  await page.keyboard.press('Alt+P');
  await page.getByLabel('Find a project').fill(name);
  await page.getByRole('dialog').getByRole('option', { name, selected: true }).waitFor();
  await page.evaluate(`window.opened = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
    const look = () => document.querySelector('.project h2').textContent === ${JSON.stringify(name)} && document.querySelector('.project-entries [role=option]')
      ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true })); 0`);
  await page.keyboard.press('Enter');
  return page.evaluate('opened');
}

function report(what: string, times: number[]): void {
  console.log(`  ${what.padEnd(44)}median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`);
}

const court = await Harness.create({ server: 'process', files: { 'a.txt': '' } });
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
  await page.goto(court.link);
  await page.getByRole('link', { name: 'Project', exact: true }).click();
  for (const [layout, folders] of Object.entries(LAYOUTS)) {
    const workspace = join(court.root, layout);
    fill(workspace, folders);
    const get = (route: string, query = {}) =>
      court.get(`/api/project/files${route}?${new URLSearchParams({ workspace, ...query })}`);
    console.log(`${FILES} files ${layout}, load ${loadavg()[0]?.toFixed(1)}`);
    report('The first listing, by HTTP', [await timed(() => get(''))]);
    await openProject(page, workspace);
    const [opens, pages, searches]: number[][] = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      await opening(page, 'workspace');
      opens.push(await opening(page, layout));
      pages.push(await timed(() => get('', { after: 'IMG 50003.txt' })));
    }
    report('Opened on the page', opens);
    report('A later page, by HTTP', pages);
    report('All names read, at the first search', [
      await timed(() => waitFor(async () => !(await get('/search')).pending)),
    ]);
    for (const q of ['i', 'invoice 9', '纪要 777', 'rpdr42', 'nowhere'])
      searches.push(await timed(() => get('/search', { q })));
    report('A search after that', searches);
  }
} finally {
  await browser.close();
  await court.close();
}
