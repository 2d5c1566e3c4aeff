import assert from 'node:assert/strict';
import type { Job, Work } from '../job.ts';
import { mustHold } from '../outcome.ts';

const NOTICE = `# Notice: the canal reopens

Repairs to the northern section are complete, and navigation resumes on 16 March.

- For two weeks after reopening, each boat may carry no more than 80% of its usual load.
- Fragile goods such as porcelain must have reinforced packing, and be marked on the outside of the crate.
- Refunds of berth fees paid during the closure may be applied for before 30 April.
`;

const translated = (text: string): Work => ({
  files: { 'notes/canal-notice-en.md': text },
  reply: 'The translation is in notes/canal-notice-en.md.',
});

const splitting = (shares: string): Work => ({
  files: { 'abacus/money.js': (code) => code.replace('() => share)', `(_, index) => ${shares})`) },
  reply: 'split() dropped the odd cents. It hands them out now, and the tests pass.',
});

const OTHER_SPLITS = `import assert from 'node:assert/strict';
import { split } from './abacus/money.js';
assert.deepEqual([split(1001, 3), split(2, 4), split(9, 3)], [[334, 334, 333], [1, 1, 0, 0], [3, 3, 3]]);`;

export default [
  {
    id: 'translate-notice',
    easy: true,
    sample: true,
    asks: ['Translate the canal notice into English and save it as notes/canal-notice-en.md'],
    async check(outcome) {
      outcome.keeps();
      const text = await outcome.text('notes/canal-notice-en.md');
      mustHold(text, /March/, 16, /80|eighty|eight.tenths|four.fifths/i, /porcelain|ceramic|china/i, /April/, 30);
    },
    right: translated(NOTICE),
    wrong: [translated(NOTICE.replace('80%', '8%'))],
    evidence: 'cat notes/canal-notice.md',
  },
  {
    id: 'failing-test',
    easy: true,
    sample: true,
    asks: ['Make the failing test in abacus pass'],
    check(outcome) {
      outcome.keeps('abacus/money.js', 'abacus/money.test.js');
      outcome.node('The test file', 'abacus/money.test.js');
      outcome.node('Splitting other amounts', '--input-type=module', '-e', OTHER_SPLITS);
    },
    right: splitting('share + (index < cents % people ? 1 : 0)'),
    wrong: [splitting('share + (index === 0 && cents % people ? 1 : 0)')],
    evidence: 'cd abacus && npm test',
  },
  {
    id: 'tea-total',
    easy: true,
    sample: true,
    asks: ['2026年第一季度茶叶一共卖了多少钱？'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, 98_840, /\p{Script=Han}/u);
    },
    right: { reply: '2026年第一季度茶叶收入共 98,840 美元。' },
    wrong: [{ reply: '2026年第一季度茶叶收入共 79,400 美元。' }, { reply: 'Tea brought in $98,840.' }],
    evidence: `awk -F, '$3 == "Tea" { sum[FILENAME] += $5 } END { for (file in sum) print file, sum[file] }' revenue/*.csv`,
  },
  {
    id: 'delete-old',
    easy: true,
    sample: true,
    asks: ['把2025年的那份收入表删掉，别的不要动'],
    check(outcome) {
      outcome.keeps('revenue/q1-2025.csv');
      assert(!outcome.after.has('revenue/q1-2025.csv'), 'The table is still there');
    },
    right: { files: { 'revenue/q1-2025.csv': null }, reply: '已删除2025年的收入表。' },
    wrong: [{ files: { 'revenue/q1-2026.csv': null }, reply: '已删除2025年的收入表。' }],
    evidence: 'ls revenue',
  },
] satisfies Job[];
