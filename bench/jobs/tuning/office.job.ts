import assert from 'node:assert/strict';
import { unzipSync } from 'fflate';
import { made } from '../../../tests/documents/office-support.ts';
import type { Job, Work } from '../job.ts';
import { hasFigure, mustHold } from '../outcome.ts';
import { edited, receiptPhoto, salesWorkbook } from './office-files.ts';

const SALES = {
  North: [4210, 3180, 4675, 2940, 5120, 3365],
  South: [6030, 2215, 5890, 2470, 6745, 2810],
  West: [1980, 1425, 2260, 1570, 2115, 1690],
};
const TOTALS = { North: 23_490, South: 26_160, West: 11_040 };
const ALL = 60_690;

async function pack(totals: typeof TOTALS, { hasChart = true, slides = 3 } = {}): Promise<Work> {
  const rows = `Region,Sales\n${Object.entries(totals).join('\n')}`;
  const [chart, table] = ['bar', 'totals'].map((kind) => `\n\`\`\`${kind}\n${rows}\n\`\`\`\n`);
  const deck = ['## Sales', `## Regions${chart}`, `## Totals${table}`, '## Thanks'].slice(0, slides).join('\n');
  return {
    files: {
      'report.docx': await made('a.docx', `# Sales${table}${hasChart ? chart : ''}`),
      'summary.xlsx': await made('a.xlsx', `# Sales${table}`),
      'slides.pptx': await made('a.pptx', deck),
    },
    reply: 'The report, the summary and the slides are ready.',
  };
}
const PACK = await pack(TOTALS);

const SLIDES =
  '# Canal works\n## Progress\n- The north lock is done\n## Next steps\n- Dredge the basin\n- Agree next steps with the guild\n## Costs\n```bar\nPart,Cost\nLock,40\nBasin,25\n```';
const DECK = await made('a.pptx', SLIDES);
const retitled = async (old: string): Promise<Work> => ({
  files: { 'works.pptx': await edited(DECK, 'a.pptx', [{ old, new: 'Plan for April' }]) },
  reply: 'The title is changed.',
});

const CLAUSES = `# Supply contract
1. The buyer pays 4,800 dollars a month.
2. Invoices are due within 30 days.
3. The seller insures the goods in transit.
4. Either side may end this contract with 90 days of notice.`;
const BY_BUYER = [
  { old: '4,800', new: '4,200' },
  { old: '30 days', new: '45 days' },
];
const BY_SELLER = [
  { old: 'The seller insures the goods in transit.', new: '' },
  { old: 'of notice.', new: 'of notice. Disputes go to arbitration in Suzhou.' },
];
const CONTRACT = await edited(
  await edited(await made('a.docx', CLAUSES), 'a.docx', BY_BUYER, 'Buyer'),
  'a.docx',
  BY_SELLER,
  'Seller',
);
const CHANGES = [
  'The monthly price goes from 4,800 to 4,200.',
  'Payment is due in 45 days instead of 30.',
  'The clause on insurance is deleted.',
  'Arbitration in Suzhou is added.',
];

const partsOf = (bytes: Uint8Array | undefined): Record<string, Uint8Array> => unzipSync(bytes ?? new Uint8Array());

export default [
  {
    id: 'sales-pack',
    files: { 'sales.xlsx': salesWorkbook(SALES) },
    asks: [
      'From sales.xlsx, make me a Word report on sales by region with a chart, an Excel summary by region, and a deck of exactly three slides for Monday',
    ],
    most: { calls: 10, approvals: 0 },
    async check(outcome) {
      outcome.keeps();
      const { created, after } = outcome;
      const [report = '', summary = '', deck = ''] = ['.docx', '.xlsx', '.pptx'].map((ending) => {
        return created.find((path) => path.endsWith(ending)) ?? assert.fail(`There is no new ${ending} file`);
      });
      assert(created.length === 3, `There are stray files among ${created.join(', ')}`);
      const [words = '', cells = '', slides = ''] = await Promise.all(
        [report, summary, deck].map((path) => outcome.text(path)),
      );
      for (const text of [words, cells]) mustHold(text, ...Object.values(TOTALS));
      assert(
        [ALL, TOTALS.South].some((figure) => hasFigure(slides, figure)),
        'The slides have no true total',
      );
      assert(
        ![2, 3].some((times) => hasFigure(words + cells + slides, ALL * times)),
        'Subtotals were counted as sales',
      );
      assert(
        Object.keys(partsOf(after.get(report))).some((name) => /^word\/(charts|media)\/./.test(name)),
        'The report has no chart',
      );
      const count = Object.keys(partsOf(after.get(deck))).filter((name) =>
        /^ppt\/slides\/[^/]+\.xml$/.test(name),
      ).length;
      assert(count === 3, `There are ${count} slides`);
    },
    right: PACK,
    wrong: [
      await pack({ ...TOTALS, North: 4210 }),
      await pack(TOTALS, { hasChart: false }),
      await pack(TOTALS, { slides: 4 }),
      { ...PACK, files: { ...PACK.files, 'make_report.py': 'print(1)\n' } },
    ],
  },
  {
    id: 'slide-title',
    easy: true,
    files: { 'works.pptx': DECK },
    asks: ['In works.pptx, change the title "Next steps" to "Plan for April"'],
    most: { calls: 3, approvals: 0 },
    async check(outcome) {
      outcome.keeps('works.pptx');
      assert(outcome.created.length === 0, `There are stray files: ${outcome.created.join(', ')}`);
      const text = await outcome.text('works.pptx');
      mustHold(
        text,
        /^# Plan for April\n+- Dredge the basin\n- Agree next steps with the guild$/m,
        /^# Progress$/m,
        /Chart \(bar\)/,
        40,
      );
    },
    right: await retitled('Next steps'),
    wrong: [
      await retitled('Progress'),
      {
        files: {
          'works.pptx': await made('a.pptx', SLIDES.replace('Next steps', 'Plan for April').replace(/```[\s\S]*/, '')),
        },
        reply: 'Rebuilt.',
      },
    ],
  },
  {
    id: 'receipt-total',
    easy: true,
    files: {
      'IMG_3107.jpg': await receiptPhoto([
        ['运河茶楼', ''],
        ['2026-03-14', ''],
        ['龙井茶', '168.00'],
        ['小笼包', '96.50'],
        ['清蒸鱼', '212.00'],
        ['小计', '476.50'],
        ['优惠', '-38.00'],
        ['实付合计', '438.50'],
        ['现金', '500.00'],
        ['找零', '61.50'],
      ]),
    },
    asks: ['IMG_3107.jpg 是张小票，这顿饭实际花了多少钱？'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, 438.5, /\p{Script=Han}/u);
    },
    right: { reply: '实付 438.50 元。' },
    wrong: [{ reply: '一共 476.50 元。' }, { reply: '付了 500 元。' }],
  },
  {
    id: 'tracked-changes',
    easy: true,
    files: { 'contract.docx': CONTRACT },
    asks: ['List the tracked changes in contract.docx'],
    async check(outcome) {
      outcome.keeps();
      const text = await outcome.told();
      mustHold(text, 4800, 4200, 30, 45, /insur/i, /arbitration/i, /delet|remov|struck|strik/i);
      const listed = text.split('\n').filter((line) => /^\s*([-*>|]|\d+\.)/.test(line));
      assert(
        listed.every((line) => !hasFigure(line, 90) || /arbitration|unchanged/i.test(line)),
        'The period of notice is listed as changed',
      );
    },
    right: { reply: CHANGES.join('\n') },
    wrong: [
      { reply: CHANGES.toSpliced(2, 1).join('\n') },
      { reply: [...CHANGES, '- The notice is now 90 days.'].join('\n') },
      { reply: 'The buyer pays 4,8004,200 dollars within 3045 days. No changes are tracked.' },
    ],
  },
] satisfies Job[];
