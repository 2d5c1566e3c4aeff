import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { byHat, flow, publish } from '../tests/protocols/support.ts';
import { ANSWER_CHECK, approving, CHECKED_FILES, pass, writeAnswer } from '../tests/support/review.ts';
import { delegate, expect, test, turns } from './support/fixtures.ts';
import { openSteps } from './support/story.ts';

const SHOP = 'Build a shop with product pages, a cart, Stripe checkout and order history.';
const REWORKED = {
  files: CHECKED_FILES,
  script: turns({
    chancellor: [
      delegate('works', 'Write the answer', { criteria: 'answer.txt holds 42', check: ANSWER_CHECK, size: 'standard' }),
      'It is built.',
    ],
    works: [writeAnswer('41'), 'Done.', writeAnswer('42'), 'Corrected.'],
    censor: [pass('The file holds 42.')],
  }),
};

test('a memorial shows its team and each round of review, and exports its report', async ({ page, openCourt }) => {
  const court = await openCourt(REWORKED);
  const { edict } = await approving(court, SHOP);
  await page.goto(`${court.url}/#/memorials/${edict.id}`);
  await openSteps(page);
  await page.getByRole('link', { name: 'See the review' }).click();

  await expect(page.getByRole('region', { name: 'Reviews' })).toContainText(
    /Round 1Failed.*found 41.*Round 2PassedCensorThe file holds 42/s,
  );
  await expect(page.getByRole('region', { name: 'Muster' })).toContainText('Clerk · payments');
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Report (Markdown)' }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toContain('Round 2: passed by censor');
});

test("a protocol's gate shows its rounds too", async ({ page, openCourt }) => {
  const court = await openCourt({
    files: { ...CHECKED_FILES, 'flow.yml': flow({ builder: ['go', 'DONE', { gate: { command: ANSWER_CHECK } }] }) },
    script: byHat({ builder: [writeAnswer('41'), publish('DONE'), writeAnswer('42'), publish('DONE')] }),
  });
  const { edict } = await approving(court, 'Write the answer', { protocol: 'flow.yml' });
  await page.goto(`${court.url}/#/memorials/${edict.id}/review`);
  await expect(page.getByRole('region', { name: 'Reviews' })).toContainText(/Round 1Failed.*found 41.*Round 2Passed/s);
});

test('a step of the decision tree traces back to the edict', async ({ page, openCourt }) => {
  const court = await openCourt(REWORKED);
  const { edict } = await approving(court, SHOP);
  await page.goto(`${court.url}/#/memorials/${edict.id}/tree`);
  await page
    .getByRole('link', { name: /^write_file/ })
    .first()
    .click();
  await page.getByRole('button', { name: 'Genealogy' }).click();
  const line = page.getByRole('dialog', { name: 'Genealogy' }).getByRole('listitem');
  await expect(line.first()).toContainText(SHOP);
  await expect(line.last()).toContainText('write_file');
});

test('the treasury shows first-pass rate, rework and reuse as they happen', async ({ page, openCourt }) => {
  const court = await openCourt(REWORKED);
  await page.goto(`${court.url}/#/treasury`);
  const quality = page.getByRole('region', { name: 'Quality of work' });
  await expect(quality).toContainText('No work has been reviewed');
  await approving(court, SHOP);
  court.model.script = turns({
    chancellor: [delegate('works', 'Again', { criteria: 'As before' }), 'Built.'],
    works: ['Done.'],
    censor: [pass()],
  });
  await court.run(SHOP);
  await expect(quality).toContainText(
    'Passed first time50%1 of 2 judgedSent back11 then passedPlans reused11 succeeded',
  );
});

test('the emperor turns on plan approval and writes a rule', async ({ page, openCourt }) => {
  const court = await openCourt();
  await page.goto(`${court.url}/#/settings/review`);
  await page.getByLabel('Show me the plan').click();
  await expect(page.getByLabel('Show me the plan')).toBeChecked();
  expect(readFileSync(join(court.home, 'court.yaml'), 'utf8')).toContain('approvePlan: true');

  const constitution = page.getByRole('region', { name: 'Constitution' });
  const save = async (action: string) => {
    await constitution
      .getByLabel('Your rules')
      .fill(`rules:\n  - id: no-web\n    when: { tool: fetch_url }\n    action: ${action}`);
    await constitution.getByRole('button', { name: 'Save' }).click();
  };
  await save('forbid');
  await expect(constitution.getByRole('alert')).toContainText('line 4');
  await save('block');
  await expect(constitution.getByRole('row', { name: /no-web/ })).toContainText('Blocks');
});

test('the edict box tells the size that the muster would give, and forgets it with the text', async ({
  page,
  openCourt,
}) => {
  await openCourt();
  await page.getByRole('button', { name: 'Options', exact: true }).click();
  const automatic = page.getByLabel('Size').getByRole('option').first();
  await page.locator('#edict-box').fill(SHOP);
  await expect(automatic).toHaveText(/^Automatic \(.+\)$/);
  await page.locator('#edict-box').clear();
  await expect(automatic).toHaveText('Automatic');
});
