import { pdf, sample, write, xlsx } from '../tests/documents/support.ts';
import { call, expect, test, turns } from './support/fixtures.ts';

test('documents, workbooks, PDFs and mail are previewed', async ({ page, openCourt }) => {
  const court = await openCourt({
    files: {
      'in/decree.doc': sample('decree.doc'),
      'in/hours.xlsx': xlsx({
        Shifts: [
          ['who', 'hours'],
          ['Li', { value: 1.71875, format: '[h]:mm' }],
        ],
      }),
      'in/toll.pdf': pdf([write(50, 700, 'Toll paid')]),
      'in/note.eml': 'From: li@example.com\nSubject: Barges\n\n<b>Nine</b> have left.',
    },
    script: turns({ works: [call('run_command', { command: 'cp in/* .' }), 'Done.'] }),
  });
  const id = await court.issue('Copy them', { official: 'works' });
  await expect
    .poll(async () => {
      for (const approval of await court.get('/api/approvals'))
        await court.post(`/api/approvals/${approval.id}`, { decision: 'approve' });
      return (await court.get(`/api/edicts/${id}`)).status;
    })
    .toBe('completed');
  const open = (path: string) => page.goto(`${court.url}/#/memorials/${id}/files/${path}`);
  await open('decree.doc');
  await expect(page.getByRole('heading', { name: '漕运章程' })).toBeVisible();
  await expect(page.getByRole('deletion')).toHaveText('70');
  await expect(page.getByRole('cell', { name: '50' })).toBeVisible();
  await open('hours.xlsx');
  await expect(page.getByRole('cell', { name: '41:15' })).toBeVisible();
  await open('toll.pdf');
  await expect(page.getByRole('img', { name: 'Page 1 of 1' })).toBeVisible({ timeout: 30_000 });
  await page.getByText('Content', { exact: true }).click();
  await expect(page.getByText('Toll paid')).toBeVisible();
  await open('note.eml');
  await expect(page.getByText('<b>Nine</b> have left.')).toBeVisible();
});
