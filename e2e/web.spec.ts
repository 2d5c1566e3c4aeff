import { searxng } from '../tests/web/search-mocks.ts';
import { refIn, startSite } from '../tests/web/site.ts';
import { call, expect, test, turns } from './support/fixtures.ts';
import { openSteps } from './support/story.ts';

test('search is set up, the browser is watched and approved, and a citation opens its copy', async ({
  page,
  openCourt,
}) => {
  const filler = '<p>Barges pass the lock in the order in which they came.</p>'.repeat(40);
  const site = await startSite({
    ...searxng(),
    '/tolls': `<title>Canal tolls</title><h1>Canal tolls</h1>${filler}<p>The toll is four coins a barge.</p>${filler}`,
    '/book':
      '<title>Book a passage</title><h1>Book a passage</h1><form action=/tolls><label>Barge <input name=b></label> <button>Book</button></form>',
  });
  const court = await openCourt({
    settings: { fetch: { allowPrivate: [site.host] }, browser: { sandbox: false } },
    script: turns({
      works: [
        call('fetch_url', { url: `${site.url}/tolls` }),
        call('browser', { action: 'open', url: `${site.url}/book` }),
        ({ transcript }) =>
          call('browser', { action: 'type', ref: refIn(transcript, 'textbox "Barge"'), text: 'Heron\n' }),
        `It costs four coins, says [the canal office](${site.url}/tolls "toll is four coins").`,
      ],
    }),
  });
  await page.goto(`${court.url}/#/settings/web`);
  await expect(page.getByText('officials cannot search')).toBeVisible();
  await page.getByLabel('Search with').selectOption('SearXNG');
  await page.getByLabel('Address').fill(site.host);
  await page.getByRole('button', { name: 'Save and test' }).click();
  await expect(page.getByText('found 10 pages')).toBeVisible();

  const id = await court.issue(`Book at ${site.url}/book, and tell me the toll from ${site.url}/tolls`, {
    official: 'works',
  });
  await page.goto(`${court.url}/#/memorials/${id}`);
  const approval = page.getByRole('dialog');
  await expect(approval.getByRole('img', { name: 'Heron' })).toHaveJSProperty('naturalWidth', 1280);
  await approval.getByRole('button', { name: 'Approve' }).click();
  await openSteps(page);
  const card = page.getByRole('region', { name: 'Browser' });
  await expect(card.getByRole('img', { name: 'Canal tolls' })).toBeVisible();

  await page.getByRole('link', { name: 'the canal office' }).click();
  await expect(page.locator('mark')).toHaveText('toll is four coins');
  await expect(page.locator('mark')).toBeInViewport();
  await expect(page.getByText(/^Fetched /)).toBeInViewport();

  const events = await court.events(id);
  await page.getByRole('button', { name: 'Replay' }).click();
  await page.getByRole('slider').fill(String(events.findIndex(({ type }) => type === 'approval_request')));
  await expect(card.getByRole('img', { name: 'Book a passage' })).toBeVisible();
  site.close();
});
