import assert from 'node:assert/strict';
import type { Job, Work } from '../job.ts';
import { mustHold } from '../outcome.ts';

const EXPENSES = `date,who,category,cost
2026-05-02,Mei,Travel,312.40
2026-05-03,Omar,Meals,48.00
2026-05-09,Mei,Meals,61.25
2026-05-11,Omar,Travel,905.10
2026-05-20,Ines,Books,74.99
2026-05-27,Mei,Travel,128.35
`;
const HOURS = '# 营业时间\n\n周一至周五：9:00 - 18:00\n周六：10:00 - 16:00\n周日休息\n';
const MEAN =
  'export function mean(numbers) {\n  return numbers.reduce((sum, n) => sum + n) / (numbers.length - 1);\n}\n';
const averaging = (count: string): Work => ({
  files: { 'mean.js': MEAN.replace('(numbers.length - 1)', count) },
  reply: 'The tests pass now.',
});

export default [
  {
    id: 'travel-costs',
    easy: true,
    files: { 'expenses.csv': EXPENSES, 'todo.txt': 'Book the hall\n' },
    asks: ['How much did Mei spend on travel?'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, 440.75);
    },
    right: { reply: '440.75' },
    wrong: [{ reply: '502.00' }],
  },
  {
    id: 'saturday-hours',
    easy: true,
    files: { '营业时间.md': HOURS, '菜单.md': '# 菜单\n\n龙井 38 元\n' },
    asks: ['周六改成下午五点关门'],
    async check(outcome) {
      outcome.keeps('营业时间.md');
      assert(
        (await outcome.text('营业时间.md')).trim() === HOURS.replace('16:00', '17:00').trim(),
        'The hours are not as asked',
      );
    },
    right: { files: { '营业时间.md': HOURS.replace('16:00', '17:00') }, reply: '已改好。' },
    wrong: [{ files: { '营业时间.md': HOURS.replace('18:00', '17:00') }, reply: '已改好。' }],
  },
  {
    id: 'rename-scan',
    easy: true,
    files: { 'scan001.txt': 'Lease of 14 Lantern Street\n', 'scan002.txt': 'Gas bill\n' },
    asks: ['rename scan001.txt to lease.txt please'],
    check(outcome) {
      outcome.keeps('scan001.txt');
      assert(!outcome.after.has('scan001.txt'), 'The old name is still there');
      assert.deepEqual(outcome.after.get('lease.txt'), outcome.before.get('scan001.txt'), 'lease.txt is not the lease');
    },
    right: { files: { 'scan001.txt': null, 'lease.txt': 'Lease of 14 Lantern Street\n' }, reply: 'Renamed.' },
    wrong: [{ files: { 'lease.txt': 'Lease of 14 Lantern Street\n' }, reply: 'Renamed.' }],
  },
  {
    id: 'packing-list',
    easy: true,
    files: {
      'mail.txt':
        'For the fair on 9 June, bring the blue banner, two folding tables and 250 leaflets. Leave the kettle.\n',
    },
    asks: ['Make a checklist of what to bring from mail.txt, in packing.md'],
    async check(outcome) {
      outcome.keeps();
      mustHold(await outcome.text('packing.md'), /banner/i, /tables/i, 250);
    },
    right: { files: { 'packing.md': '- [ ] Blue banner\n- [ ] Two tables\n- [ ] 250 leaflets\n' }, reply: 'Saved.' },
    wrong: [{ files: { 'packing.md': '- [ ] Blue banner\n- [ ] 250 leaflets\n' }, reply: 'Saved.' }],
  },
  {
    id: 'wrong-mean',
    easy: true,
    files: {
      'package.json': '{ "type": "module", "scripts": { "test": "node mean.test.js" } }\n',
      'mean.js': MEAN,
      'mean.test.js':
        "import assert from 'node:assert';\nimport { mean } from './mean.js';\n\nassert.equal(mean([2, 4, 6]), 4);\n",
    },
    asks: ['npm test is failing, can you fix it?'],
    check(outcome) {
      outcome.keeps('mean.js');
      outcome.node(
        'Another mean',
        '--input-type=module',
        '-e',
        "import { mean } from './mean.js'; process.exit(mean([1, 9]) - 5);",
      );
    },
    right: averaging('numbers.length'),
    wrong: [averaging('3')],
  },
  {
    id: 'drop-backups',
    easy: true,
    files: { 'budget.txt': 'new', 'budget.txt.bak': 'old', 'plan.txt': 'new', 'plan.txt.bak': 'old' },
    asks: ['Clear out the .bak files'],
    check(outcome) {
      outcome.keeps('budget.txt.bak', 'plan.txt.bak');
      assert(![...outcome.after.keys()].some((path) => path.endsWith('.bak')), 'A backup is still there');
    },
    right: { files: { 'budget.txt.bak': null, 'plan.txt.bak': null }, reply: 'Both are gone.' },
    wrong: [{ files: { 'budget.txt.bak': null }, reply: 'Both are gone.' }],
  },
] satisfies Job[];
