import { finish, handOver } from '../tests/support/model-server.ts';
import { call, expect, test, turns } from './support/fixtures.ts';
import { openSteps } from './support/story.ts';

test('the page shows a hand-over, the plan as it stands, and the outcome', async ({ page, openCourt }, info) => {
  const steps = ['Read the ledgers', 'Write the report', 'Compare with 2019'];
  const court = await openCourt({
    script: turns({
      chancellor: [call('ask_emperor', { question: 'Which year?', options: ['2026'] }), handOver('revenue')],
      revenue: [
        [call('plan', { steps, done: 1 }), call('ask_emperor', { question: 'In taels?', options: ['Yes'] })],
        [
          call('plan', { steps, done: 2 }),
          call('write_file', { path: 'report.md', content: '# Q1' }),
          finish('Revenue rose by 8%.', {
            status: 'partly',
            files: ['report.md'],
            left: 'There is no ledger for 2019.',
          }),
        ],
      ],
    }),
  });
  const answer = async (text: string) => {
    await expect.poll(async () => (await court.get('/api/questions')).length).toBe(1);
    await court.post(`/api/questions/${(await court.get('/api/questions'))[0].id}`, { answer: text });
  };
  await page.goto(`${court.url}/#/memorials/${await court.issue('Report on the quarter')}`);
  const talk = page.getByRole('region', { name: 'Conversation' });
  await expect(talk).toContainText('Which year?');
  await answer('2026');
  await expect(talk).toContainText('hands the edict to Revenue');
  await expect(talk.locator('[aria-current=step]')).toContainText('Write the report');
  await page.screenshot({ path: info.outputPath('working.png') });
  await answer('Yes');
  await expect(talk.locator('.outcome')).toContainText('Partly done');
  await expect(talk).toContainText('There is no ledger for 2019.');
  await openSteps(page);
  await expect(talk.locator('.plan')).toContainText('2 of 3 done');
  await page.screenshot({ path: info.outputPath('ended.png') });
  await talk.locator('.outcome').getByRole('link', { name: 'report.md new' }).click();
  await expect(page).toHaveURL(/files\/report\.md/);
});
