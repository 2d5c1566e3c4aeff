import { call, expect, test, turns } from './support/fixtures.ts';
import { approvalDialog, edictBox } from './support/story.ts';

const ASKING = {
  files: { 'a.txt': 'a' },
  script: turns({
    works: [call('delete_file', { path: 'a.txt' }), 'Done.'],
    war: [call('ask_emperor', { question: 'Which port?' }), ({ results }) => results[0]],
  }),
};

test('the edict box has the focus by the time that `/` has been handled', async ({ page, openCourt }) => {
  await openCourt();
  await edictBox(page).fill('Count ');
  await page.getByRole('link', { name: 'Treasury' }).click();
  await expect(edictBox(page)).toHaveCount(0);
  const focused = await page.evaluate(
    `document.body.dispatchEvent(new KeyboardEvent('keydown', { key: '/', bubbles: true })); document.activeElement.id`,
  );
  expect(focused).toBe('edict-box');
  await page.keyboard.type('the barges');
  await expect(edictBox(page)).toHaveValue('Count the barges');
});

test('neither `/` nor an approval takes the keys from the protocol editor', async ({ page, openCourt }) => {
  const court = await openCourt(ASKING);
  await page.goto(`${court.url}/#/protocols/code`);
  const editor = page.getByRole('textbox', { name: 'Protocol text (YAML)' });
  await editor.focus();
  await page.keyboard.type('# src/');
  await court.issue('Remove it', { official: 'works' });
  await expect(approvalDialog(page)).toBeVisible();
  await page.keyboard.type('main ');
  await expect(editor).toContainText('# src/main ');
});

test('an answer and the edits to a call are still there after turning away', async ({ page, openCourt }) => {
  const court = await openCourt(ASKING);
  await court.issue('Remove it', { official: 'works' });
  await page.getByRole('button', { name: 'Edit the call' }).click();
  await page.getByLabel('path').fill('b.txt');
  const id = await court.issue('Ship it', { official: 'war' });
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('textbox', { name: 'Your answer' }).fill('Suzhou');
  await page.keyboard.press('Escape');

  await page.keyboard.press('Alt+A');
  await expect(page.getByLabel('path')).toHaveValue('b.txt');
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('button', { name: 'Answer', exact: true }).click();
  expect((await court.settled(id)).reply).toContain('Suzhou');
});
