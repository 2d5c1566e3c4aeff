import { call, expect, hang, test } from './support/fixtures.ts';
import { button, card } from './support/locators.ts';
import { approvalDialog, conversation, edictBox, issueInPage, openSteps, seatOf } from './support/story.ts';

const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** The second click of a double click, once the first has had its effect. */
async function clickAgain(page) {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('files of one name outlive a reload, and a follow-up takes one that opens', async ({ page, openCourt }) => {
  const court = await openCourt();
  const chooser = page.locator('input[type=file]');
  await chooser.setInputFiles(file('a.txt', 'North'));
  await chooser.setInputFiles(file('a.txt', 'South'));
  const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await expect.poll(asks).toBe(false);
  await page.reload();
  await expect(button(page, 'Remove a.txt')).toHaveCount(2);
  await issueInPage(page, 'Read them');
  expect([court.read('attachments/a.txt'), court.read('attachments/a-2.txt')]).toEqual(['North', 'South']);

  await page.getByRole('textbox', { name: 'Follow-up' }).fill('And this');
  await chooser.setInputFiles(file('b.txt', 'Nine barges'));
  await button(page, 'Send').click();
  await conversation(page).getByRole('link', { name: 'attachments/b.txt' }).click();
  await expect(page.getByText('Nine barges')).toBeVisible();
});

test('a double click is one action, a stop is told, and an error goes when the server is back', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({ script: hang });
  const id = await issueInPage(page, 'Wait');
  await button(page, 'Pause').click();
  await expect(button(page, 'Resume')).toBeVisible();
  await clickAgain(page);

  await seatOf(page, 'Chancellor').click();
  await button(page, 'Stop').click();
  await expect(conversation(page)).toContainText('was stopped by you');
  expect(await court.events(id, 'edict_resumed')).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await court.stop('SIGKILL');
  await button(page, 'Replay').click();
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await court.start();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('what is typed into an approval outlives a reload, and the reason is in the conversation', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({
    files: { 'old.txt': 'x' },
    script: ({ results }) => (results.length ? 'It stays.' : call('delete_file', { path: 'old.txt' })),
  });
  const id = await court.issue('Tidy', { official: 'works' });
  await page.goto(`${court.url}/#/memorials/${id}`);
  await approvalDialog(page).locator('.petition-reason').fill('I still need it');
  await page.reload();
  await button(approvalDialog(page), 'Reject').click();
  await openSteps(page);
  await expect(conversation(page)).toContainText('I still need it');
});

test('Esc asks before a form is dropped, and the box forgets a dismissed official and a template’s folder', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({
    files: { 'south/a.txt': '' },
    settings: { templates: { South: { text: 'Count', workspace: 'south' } } },
  });
  const dialog = page.getByRole('dialog');
  await page.getByLabel('Addressed to').selectOption('war');
  await page.goto(`${court.url}/#/settings/officials`);
  await button(page, 'Edit War').click();
  await dialog.getByLabel('Instructions').fill('Hold the gate.');
  for (let press = 0; press < 3; press++) await page.keyboard.press('Escape');
  await expect(dialog.getByLabel('Instructions')).toHaveValue('Hold the gate.');
  await button(dialog, 'Discard').click();
  await button(card(page, 'War'), 'Dismiss').click();
  await expect(card(page, 'War')).toContainText('Dismissed');

  await page.goto(`${court.url}/#/`);
  await button(page, 'Options').click();
  await page.getByLabel('Template').selectOption('South');
  await button(dialog, 'Put in the edict box').click();
  const first = await issueInPage(page, 'Count');
  await button(page, 'New edict').click();
  const second = await issueInPage(page, 'Count again');
  expect((await court.settled(first)).workspace).toMatch(/south$/);
  expect((await court.settled(second)).workspace).toBe(court.workspace);
});

test('the protocol editor asks before it replaces, and discards to what is on disk', async ({ page, openCourt }) => {
  const court = await openCourt();
  const source = page.getByRole('textbox', { name: 'Protocol text' });
  const dialog = page.getByRole('dialog');
  await page.goto(`${court.url}/#/protocols/+`);
  await page.getByLabel('Name', { exact: true }).fill('research');
  await page.getByRole('link', { name: 'All protocols' }).click();
  await page.locator('input[type=file]').setInputFiles(file('other.yml', 'extends: code'));
  await expect(dialog).toContainText('is not saved');
  await button(dialog, 'Cancel').click();
  await button(page, 'New protocol').click();
  await button(page, 'Save').click();
  await button(dialog, 'Replace').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();

  await court.send('PUT', '/api/protocols/research', { text: 'extends: code # theirs\n' });
  await source.fill('extends: code # mine\n');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toBeVisible();
  await button(page, 'Discard changes').click();
  await expect(source).toContainText('theirs');
});

test('Back keeps the place in the archive, and no tab or name is cut', async ({ page, openCourt }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const court = await openCourt({ settings: { officials: { astronomer: { work: 'Stars' } } } });
  await Promise.all(Array.from({ length: 30 }, (_, n) => court.run(`Edict ${n}`)));
  await expect(seatOf(page, 'Personnel').locator('strong')).toBeVisible();
  await page.locator('.palace[data-drawn]').waitFor();
  const zoom = await page.locator('.palace-zoom').boundingBox();
  const signs = await page
    .locator('.palace-plaque')
    .evaluateAll((all) => all.map((sign) => sign.getBoundingClientRect().toJSON()));
  expect(signs).toHaveLength(10);
  const covered = ({ left, right, top }) => left < zoom.x + zoom.width && right > zoom.x && top < zoom.y + zoom.height;
  expect(signs.filter(covered)).toEqual([]);
  await button(page, 'Show older').click();
  const row = page.locator('.archive-row').nth(28);
  await row.click();
  await expect(conversation(page)).toBeVisible();
  await page.goBack();
  await expect(row).toBeInViewport();
  await expect(edictBox(page)).toBeVisible();

  await row.click();
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    for (const tab of await page.locator('.top-bar nav a, .memorial-head .tabs a').all())
      await expect(tab).toBeInViewport({ ratio: 0.99 });
  }
  expect((await button(page, 'Replay').boundingBox()).height).toBeGreaterThanOrEqual(40);
});
