import { chromium, type Locator, type Page } from 'playwright';
import { conversation } from '../../../e2e/support/story.ts';
import { chromiumOptions } from '../../../scripts/chromium.ts';
import { delegate, hang, turns } from '../../../tests/support/model-server.ts';
import { times } from '../gauged-court.ts';
import { queueEdicts } from './api.ts';
import { flow, saveProtocol } from './protocols.ts';
import { run } from './tools.ts';
import { plateau, requireAll, type TrialCourt, type Trials, trial } from './trial.ts';

const OFFICES = 9;
const HEAP = '--js-flags=--max-old-space-size=512';

async function open(court: TrialCourt, route: string): Promise<Page> {
  const options = chromiumOptions();
  const browser = await chromium.launch({ ...options, args: [...options.args, HEAP], handleSIGTERM: false });
  court.defer(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
  page.setDefaultTimeout(60_000);
  await page.goto(court.link);
  await page.locator('.palace[data-drawn]').waitFor();
  await page.goto(`${court.url}/#/${route}`);
  return page;
}

/** `notice` is what stands in for the rest. */
async function requireShown(items: Locator, count: number, notice: Locator): Promise<void> {
  await items.or(notice).filter({ visible: true }).first().waitFor();
  requireAll(await items.count(), count, (await notice.allTextContents()).join());
}

/** Opens the preview of a file that an official has written. */
async function preview(court: TrialCourt, path: string, content: string): Promise<Page> {
  court.write('source', content);
  const { id } = await court.perform(run(`cp source ${path}`));
  return open(court, `memorials/${id}/files`);
}

/** Senders each wake many receivers. With the arrows from the start and to the end, they come to `arrows`. */
function web(arrows: number): string {
  const [senders, receivers] = [10, 20];
  const between = arrows - 1 - senders - receivers;
  const reached = (sender: number) =>
    times(Math.floor((between + sender) / senders), (step) => `r${(2 * sender + step) % receivers}`);
  return flow(
    [['go'], times(senders, (id) => `s${id}`)],
    ...times(senders, (id) => [[`s${id}`], reached(id)]),
    ...times(receivers, (id) => [[`r${id}`], ['DONE']]),
  );
}

export const PAGE: Trials = {
  'Nesting of Markdown': trial(/0 of 1. \*\*deep\*\*/, async (court, n) => {
    court.model.script = () => `${'> '.repeat(n - 1)}**deep**`;
    const talk = conversation(await open(court, `memorials/${await court.attend('Go')}`));
    await requireShown(talk.locator('strong', { hasText: 'deep' }), 1, talk.getByText('**deep**'));
  }),
  'Memorials shown at first': trial(/25 of 26. Show older/, async (court, n) => {
    await queueEdicts(court, n);
    const page = await open(court, '');
    await requireShown(page.locator('.archive-row'), n, page.getByRole('button', { name: 'Show older' }));
  }),
  'Lines of a conversation shown at first': trial(/60 of 61. Show 1 earlier/, async (court, n) => {
    await court.post('/api/court/adjourn');
    const id = await court.issue('Go');
    for (let line = 0; line < n; line += 1) await court.post(`/api/edicts/${id}/guide`, { text: `Advice ${line}` });
    const talk = conversation(await open(court, `memorials/${id}`));
    await requireShown(talk.getByText(/^Advice/), n, talk.getByRole('button', { name: 'earlier' }));
  }),
  'Files listed for a memorial': trial(/1000 of 1001. and 1 more/, async (court, n) => {
    const { id } = await court.perform(run(`for name in $(seq ${n}); do echo $name > $name.txt; done`));
    const list = (await open(court, `memorials/${id}/files`)).locator('.files .file-links');
    await requireShown(list.locator('a[title]'), n, list.getByText(/and \d+ more/));
  }),
  'A preview of a table': trial(/500 of 501. 500 of 501 rows/, async (court, n) => {
    const page = await preview(court, 'a.csv', `item,amount\n${'Rice,1\n'.repeat(n)}`);
    await requireShown(page.locator('.file-table tbody tr'), n, page.locator('.file-table caption'));
  }),
  'A preview of a text': trial(/500000 of 500001. This is the start/, async (court, n) => {
    const files = (await preview(court, 'a.txt', 'One line of the text\n'.repeat(n / 20).slice(0, n))).locator(
      '.files',
    );
    const { length } = await files.locator('pre').textContent();
    requireAll(length, n, (await files.locator('.note').allTextContents()).join());
  }),
  "Arrows in a protocol's graph": trial(/0 of 201. There are too many/, async (court, n) => {
    await saveProtocol(court, web(n));
    const page = await open(court, 'protocols/trial');
    await requireShown(page.locator('.protocol-way'), n, page.getByText('too many ways'));
  }),
  'Figures in the scene': trial(
    /\d+ of \d+. The roster has all/,
    async (court, n) => {
      // One turn holds too few calls for them all.
      const halves = times(2, (half) => Math.floor((n - OFFICES + half) / 2));
      const hire = () => times(halves.pop(), (index) => delegate('clerk', `Copy page ${index}`));
      court.model.script = turns({ chancellor: [hire], clerk: [hang] });
      await Promise.all(times(2, () => court.issue('Go', { tier: 'simple' })));
      const page = await open(court, '');
      const figures = await plateau(() => page.locator('.palace-tag').count(), n);
      const seats = await page.getByRole('region', { name: 'Officials' }).getByRole('button').count();
      requireAll(figures, n, seats >= n ? 'The roster has all' : `The roster has ${seats}`);
    },
    { margin: 10, options: { provider: { concurrency: 200 } } },
  ),
};
