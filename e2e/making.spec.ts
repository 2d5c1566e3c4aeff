import { sample } from '../tests/documents/support.ts';
import { call, expect, test, turns } from './support/fixtures.ts';

const SALES = 'region,item,amount\nNorth,Tea,1200\nNorth,Silk,300\n华南,Tea,4000\nTotal,,5500\n';
const BY_REGION = "SELECT region, sum(amount) FROM 'sales.csv' GROUP BY 1";
const REPORT = `# Sales\nTea made **{{SELECT sum(amount) FROM 'sales.csv' WHERE item = 'Tea'}}**.
\`\`\`bar By region\n${BY_REGION}\n\`\`\`\n\`\`\`totals\n${BY_REGION}\n\`\`\`\n![Receipt](in/receipt.png)`;

test('a click on a figure shows its query, file and rows, and pages and pictures are previewed', async ({
  page,
  openCourt,
}) => {
  const court = await openCourt({
    files: { 'sales.csv': SALES, 'in/receipt.png': sample('receipt.png') },
    script: turns({
      rites: [
        call('write_document', { path: 'report.docx', markdown: REPORT }),
        call('write_file', {
          path: 'out/note.md',
          content: '![Receipt](../in/receipt.png) ![Far](https://example.invalid/a.png)',
        }),
        'Done.',
      ],
    }),
  });
  const id = await court.issue('Write the report', { official: 'rites' });
  await expect.poll(async () => (await court.get(`/api/edicts/${id}`)).status, { timeout: 40_000 }).toBe('completed');
  await page.goto(`${court.url}/#/memorials/${id}/files/report.docx`);
  await expect(page.getByRole('img', { name: 'Receipt' })).toBeVisible();
  await page.getByRole('button', { name: '5,200' }).click();
  const source = page.getByRole('dialog', { name: 'Where this comes from' });
  await expect(source.getByText("WHERE item = 'Tea'")).toBeVisible();
  await expect(source.getByText('sales.csv', { exact: true })).toBeVisible();
  await expect(source.getByRole('cell')).toHaveText(['North', 'Tea', '1200', '华南', 'Tea', '4000']);
  await source.getByRole('button', { name: 'Close' }).click();
  await page.getByRole('button', { name: 'By region' }).click();
  await expect(source.getByRole('cell', { name: '1,500' })).toBeVisible();
  await source.getByRole('button', { name: 'Close' }).click();
  await page.getByText('Pages', { exact: true }).click();
  await expect(page.getByRole('img', { name: /^Page 1 of/ })).toBeVisible({ timeout: 30_000 });
  await page.goto(`${court.url}/#/memorials/${id}/files/${encodeURIComponent('out/note.md')}`);
  await expect(page.getByText('![Far](https://example.invalid/a.png)')).toBeVisible();
  await expect(page.getByRole('img', { name: 'Receipt' })).toBeVisible();
});
