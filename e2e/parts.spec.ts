import { picture } from '../tests/support/pictures.ts';
import { call, expect, test, turns } from './support/fixtures.ts';

test("a step's details show the pictures that went with it", async ({ page, openCourt }) => {
  const court = await openCourt({
    files: { 'seal.png': await picture('firebrick', { width: 900, height: 300 }), 'sky.png': await picture('skyblue') },
    script: turns({ works: [call('read_file', { path: 'seal.png' }), 'It is red.'] }),
  });
  const { id } = await court.run('Compare them', { official: 'works', attachments: ['sky.png'] });
  await page.goto(`${court.url}/#/memorials/${id}/tree`);
  await page.getByRole('link', { name: /^read_file.*seal.png/ }).click();
  await expect(page.getByRole('img', { name: 'seal.png' })).toHaveJSProperty('naturalWidth', 900);
  await page.getByText('Picture: sky.png').first().click();
  await expect(page.getByRole('img', { name: 'sky.png' })).toHaveJSProperty('naturalWidth', 40);
});
