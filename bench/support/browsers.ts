// Opens the court in many pages of a real browser, and then checks that each shows the text that it is sent.
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { chromium } from 'playwright';
import { chromiumOptions } from '../../scripts/chromium.ts';

const PATIENCE_MS = 600_000;

// Browsers have machines of their own. Here they get what the server leaves over, which also makes them slow readers.
setPriority(constants.priority.PRIORITY_LOW);
const [link, count] = process.argv.slice(2);
const browser = await chromium.launch(chromiumOptions());
// Playwright gives Chromium a session of its own, and Linux shares the processor evenly between sessions by default.
const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
const sessionPriority = `/proc/${processInfo.find(({ type }) => type === 'browser')?.id}/autogroup`;
if (existsSync(sessionPriority)) writeFileSync(sessionPriority, String(constants.priority.PRIORITY_LOW));
const pages = [];
for (let opened = 0; opened < Number(count); opened += 1) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-US' });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => {
    throw error;
  });
  await page.goto(link);
  await page.locator('.palace[data-drawn]').waitFor();
  pages.push(page);
}
process.send('ready');
const [text] = await once(process, 'message');
await Promise.all(pages.map((page) => page.getByText(text).first().waitFor({ state: 'attached' })));
await browser.close();
process.disconnect();
