import { expect, test } from 'vitest';
import { pathHider } from './paths.ts';

const hide = pathHider('/home/ann lee/work', ['/home/ann lee', '/root']);

test.each([
  ['See /home/ann lee/work/notes/a.md.', 'See notes/a.md.'],
  ['It ran in /home/ann lee/work, twice', 'It ran in ., twice'],
  ['file:///home/ann%20lee/work/a.md', 'a.md'],
  ['In /home/ann lee/work2/a.md too', 'In […] too'],
  ['cc -I/home/ann lee/include', 'cc -I[…]'],
  ['Saved as /Volumes/Client Files/deal.xlsx. Done', 'Saved as […]. Done'],
  ['Open `/mnt/disk/the big deal.xlsx` now', 'Open `[…]` now'],
  ['保存在/srv/数据/报告.docx，请查收', '保存在[…]，请查收'],
  ['at ~/Documents/a.txt and C:\\Users\\ann\\b.txt', 'at […] and […]'],
  ['{"p":"D:\\\\ann\\\\b.txt","o":"a\\n/etc/ann/b"}', '{"p":"[…]","o":"a\\n[…]"}'],
  ['on \\\\nas\\ann\\b.txt', 'on […]'],
  ['embedded//opt/models/a.gguf', 'embedded/[…]'],
  ['under /root only', 'under […] only'],
])('%s', (text, hidden) => {
  expect(hide(text)).toBe(hidden);
});

test.each([
  'src/root/a.ts and ../up/b.ts and ./here/c.ts',
  'https://example.com/a/b?next=/c/d',
  'and/or, 1/2/2026, 男/女/其他, ~5/day, km/h',
  '</td></tr>',
  '--- /dev/null\n+++ a.txt',
])('%s stays', (text) => {
  expect(hide(text)).toBe(text);
});
