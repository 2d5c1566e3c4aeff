import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { call, delegate, expect, hang, test, turns } from './support/fixtures.ts';
import { openProject } from './support/projects.ts';
import { conversation, edictBox, issueInPage, memorialHead, seatOf } from './support/story.ts';

test('an edict is reprioritised, paused, guided, resumed, followed up and deleted', async ({ page, openCourt }) => {
  let release: (answer: unknown) => void;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const court = await openCourt({
    script: turns({ chancellor: [() => held as never, ({ latest }) => `Heard: ${latest}`] }),
  });
  const id = await issueInPage(page, 'Hello');
  await expect(seatOf(page, 'Chancellor')).toHaveAccessibleName(/Thinking/);
  await page.getByLabel('Priority').selectOption('urgent');
  await expect.poll(async () => (await court.get(`/api/edicts/${id}`)).priority).toBe('urgent');
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(memorialHead(page)).toContainText('Paused');
  await page.getByLabel('Guidance').fill('Be brief');
  await page.keyboard.press('Enter');
  await expect(conversation(page)).toContainText('Be brief');
  release('Good day.');
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(conversation(page).locator('.reply')).toContainText(/Heard:.*Be brief/s);

  // After a reload the finished memorial is fetched, and must still follow its events.
  await page.reload();
  await page.getByLabel('Follow-up').fill('And tomorrow?');
  await page.keyboard.press('Enter');
  await expect(conversation(page).locator('.reply').last()).toContainText(/Heard:.*And tomorrow/s);

  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('The court awaits your first edict')).toBeVisible();
  expect((await court.request('GET', `/api/edicts/${id}`)).status).toBe(404);
});

test('a fallen official leads to the failed step, from which the work is retried', async ({ page, openCourt }) => {
  const court = await openCourt({ script: () => ({ error: { status: 401, message: 'Incorrect API key' } }) });
  await expect(page.getByText('The court awaits your first edict')).toBeVisible();
  await court.run('Hello');
  await expect(seatOf(page, 'Chancellor')).toHaveAccessibleName(/Failed/);
  await seatOf(page, 'Chancellor').click();
  const details = page.getByRole('region', { name: 'Details of the step' });
  await expect(details.getByRole('alert')).toContainText(/key/i);
  court.model.script = () => 'Good day.';
  await details.getByRole('button', { name: 'Retry' }).click();
  await expect(conversation(page)).toContainText('Good day.');
});

test("an official's card says what they do, and from it they are spoken to and stopped", async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({
    script: turns({ chancellor: [delegate('rites', 'Compose an ode'), ({ results }) => results[0]], rites: [hang] }),
  });
  const id = await court.issue('Hello');
  await expect(seatOf(page, 'Rites')).toHaveAccessibleName(/Thinking/);
  await seatOf(page, 'Rites').press('Enter');
  const card = page.getByRole('dialog', { name: 'Rites' });
  await expect(card).toContainText('Compose an ode');
  await expect(card.getByRole('link', { name: 'Hello' })).toBeVisible();
  await card.getByRole('button', { name: 'Speak' }).click();
  await page.keyboard.type('Make it rhyme\n');
  await expect
    .poll(async () => (await court.events(id, 'guidance_given'))[0]?.payload)
    .toEqual({ text: 'Make it rhyme', assignments: ['a2'] });
  await card.getByRole('button', { name: 'Stop' }).click();
  expect((await court.settled(id)).reply).toContain('stopped');

  await card.getByRole('button', { name: 'Give an edict to Rites' }).click();
  await expect(page.getByLabel('Addressed to')).toHaveValue('rites');
  await expect(edictBox(page)).toBeFocused();
});

test('an edict waits while court is adjourned', async ({ page, openCourt }) => {
  await openCourt();
  await page.getByRole('button', { name: /^Adjourn/ }).click();
  await expect(seatOf(page, 'Works')).toHaveAccessibleName(/Asleep/);
  await issueInPage(page, 'Hello');
  await expect(conversation(page)).toContainText('Waiting for court to open');
  await page.getByRole('button', { name: /^Open court/ }).click();
  await expect(conversation(page)).toContainText('As you command.');
});

test('an attached file goes into the chosen project, and a project that is gone loses nothing', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({
    files: { 'south/keep.txt': '', 'nowhere/keep.txt': '' },
    script: turns({
      rites: [
        ({ transcript }) => call('read_file', { path: /attachments\/\S+?\.txt/.exec(transcript)[0] }),
        ({ results }) => results[0],
      ],
    }),
  });
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: '粮草.txt', mimeType: 'text/plain', buffer: Buffer.from('Nine barges') });
  await page.getByLabel('Addressed to').selectOption('rites');
  await openProject(page, join(court.workspace, 'nowhere'));
  rmSync(join(court.workspace, 'nowhere'), { recursive: true });
  await edictBox(page).fill('Read it');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('is not a folder');
  await expect(edictBox(page)).toHaveValue('Read it');

  await openProject(page, join(court.workspace, 'south'));
  await issueInPage(page, 'Read it');
  await expect(conversation(page).locator('.reply')).toContainText('Nine barges');
  expect(court.read('south/attachments/粮草.txt')).toBe('Nine barges');
});
