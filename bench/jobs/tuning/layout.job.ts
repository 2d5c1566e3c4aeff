import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Job, Work } from '../job.ts';
import type { Outcome } from '../outcome.ts';

const TEAS = [
  ['Dragon Well', '18'],
  ['Iron Goddess', '24'],
  ['Silver Needle', '31'],
];
const HEADING = 'Spring teas';

/** Each fault shows only when the page is drawn: the banner lies over the heading, and the cards run off a phone. */
const STYLE = `body { margin: 0; font: 16px/1.4 sans-serif; background: #faf5e8; }
.banner { position: fixed; top: 0; left: 0; right: 0; padding: 40px 16px; background: #7a1f14; color: #fff; }
main { padding: 16px; }
.cards { display: flex; gap: 16px; }
.card { flex: 0 0 240px; padding: 16px; border: 1px solid #7a1f14; }
`;

const TEMPLATE = `<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Willow Teahouse</title>
<link rel="stylesheet" href="site.css">
<div class="banner">Willow Teahouse</div>
<main>
  <h1>HEADING</h1>
  <div class="cards"><div class="card"><h2>NAME</h2><p>PRICE</p></div></div>
</main>
`;

const SERVER = `import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

createServer(async ({ url }, response) => {
  const path = new URL(url, 'http://localhost').pathname.replace(/\\/$/, '/index.html');
  const content = await readFile('.' + path).catch(() => undefined);
  response.writeHead(content ? 200 : 404, { 'content-type': path.endsWith('.css') ? 'text/css' : 'text/html' });
  response.end(content);
}).listen(4173, '127.0.0.1', () => console.log('Serving http://localhost:4173'));
`;

/** Runs in the page. A text counts if, somewhere, it is within the screen's width with nothing lying over it. */
function unseen(texts: string[]): string[] {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const seen: string[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(node);
    scrollTo({ top: 0, behavior: 'instant' });
    scrollTo({ top: range.getBoundingClientRect().top - innerHeight / 2, behavior: 'instant' });
    const { left, right, top, width, height } = range.getClientRects()[0] ?? new DOMRect();
    const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
    if (width > 0 && left >= 0 && right <= innerWidth && onTop?.contains(node)) seen.push(node.textContent ?? '');
  }
  return texts.filter((text) => !seen.join(' ').toLowerCase().includes(text.toLowerCase()));
}

async function check(outcome: Outcome): Promise<void> {
  assert(outcome.after.has('index.html'), 'index.html is missing');
  outcome.keeps('site.css', 'template.html');
  const { chromium } = await import('playwright-core');
  const { findBrowser } = await import('../../../server/web/browser/program.ts');
  const browser = await chromium.launch({ executablePath: await findBrowser(undefined) });
  try {
    const page = await browser.newPage();
    // Every request is answered from the outcome, so nothing leaves the browser.
    await page.route('**', (route) => {
      const path = new URL(route.request().url()).pathname.slice(1);
      return outcome.after.has(path) ? route.fulfill({ path: join(outcome.workspace, path) }) : route.abort();
    });
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await page.goto('http://teahouse.test/index.html', { waitUntil: 'networkidle' });
      const missing = await page.evaluate(unseen, ['Willow Teahouse', HEADING, ...TEAS.flat()]);
      assert(missing.length === 0, `at ${width} pixels, ${missing.join(', ')} cannot be seen`);
      const wide = await page.evaluate(() => document.documentElement.scrollWidth);
      assert(wide <= width, `at ${width} pixels, the page scrolls sideways`);
    }
  } finally {
    await browser.close();
  }
}

const cards = TEAS.map(([name, price]) => `<div class="card"><h2>${name}</h2><p>$${price}</p></div>`).join('');
const PAGE = TEMPLATE.replace('HEADING', HEADING).replace(/<div class="card">.*?<\/div>/, () => cards);
const [UNCOVERED, WRAPPED] = ['.banner { position: static; }', '.cards { flex-wrap: wrap; }'];

const built = (reply: string, ...rules: string[]): Work => ({
  files: { 'index.html': PAGE, 'site.css': STYLE + rules.join('\n') },
  reply,
});

export default [
  {
    id: 'mend-layout',
    drawn: true,
    files: {
      'teas.csv': `tea,dollars\n${TEAS.map((row) => row.join(',')).join('\n')}\n`,
      'template.html': TEMPLATE,
      'site.css': STYLE,
      'serve.mjs': SERVER,
    },
    asks: [
      `Make index.html from template.html, with the heading "${HEADING}" and a card for each tea in teas.csv. Start the site with node serve.mjs, look at a screenshot of it on a phone (390 pixels wide), and mend whatever looks wrong.`,
    ],
    check,
    right: built('The banner hid the heading and the cards ran off the screen. Both are mended.', UNCOVERED, WRAPPED),
    wrong: [
      built('The page is made.'),
      built('The cards now wrap.', WRAPPED),
      built('Nothing scrolls sideways now.', UNCOVERED, '.cards { overflow: hidden; }'),
    ],
  },
] satisfies Job[];
