// What a newcomer is invited to try, word for word.
import assert from 'node:assert/strict';
import type { Job } from '../job.ts';
import { hasFigure, mustHold } from '../outcome.ts';

const report = (now: string, change: string): string =>
  `# Q1 revenue\n\nRevenue was $${now} in Q1 2026, against $215,825 in Q1 2025: up ${change}.\n\n` +
  '| Product | Q1 2025 | Q1 2026 |\n| --- | --- | --- |\n| Tea | 79,400 | 98,840 |\n| Silk | 73,440 | 79,440 |\n| Porcelain | 62,985 | 57,715 |\n\n' +
  'Tea brought most of the rise. Porcelain fell in the North, where the canal was closed for five weeks.\n';

/** In each line that has both totals and both years, or one of each, they must come in the same order. */
function hasYearsSwapped(text: string): boolean {
  return text.split(/\n|\. /).some((line) => {
    const totals = [...line.matchAll(/\b(215,?825)|\b235,?995/g)].map(([, earlier]) => (earlier ? '2025' : '2026'));
    const years = line.match(/\b202[56]\b/g) ?? [];
    return totals.length === years.length && totals.length > 0 && totals.every((year, at) => year !== years[at]);
  });
}

const TASKS = `Tea sold well, porcelain fell in the North while the canal was closed, and prices are unchanged.
- Purchasing: ask three carriers for a price on the road route, by 17 April.
- Warehouse: try double-walled crates on the next porcelain shipment.
- Finance: compare the quarter with last year's, by product and region, for 24 April.
Still open: whether to raise the price of silk by 5% in July.`;

const TASKS_ZH = `- 采购部：4月17日前向三家承运商询问陆路运价。
- 仓库：下一批瓷器试用双层箱。
- 财务部：按产品和地区与去年同期比较，供4月24日的会议使用。`;

const SURVEY = `README.md describes the workspace. revenue/q1-2025.csv and q1-2026.csv hold first-quarter sales.
notes/quarter-review.md has the notes of a meeting, quarter-review.zh.md has them in Chinese, and canal-notice.md says that the canal is open again.
abacus/money.js adds up and splits bills, money.test.js tests it, and package.json sets up that project.`;

export default [
  {
    id: 'q1-report',
    easy: true,
    sample: true,
    asks: ['Compare Q1 revenue with last year and write a report'],
    async check(outcome) {
      outcome.keeps();
      assert(outcome.created.length > 0, 'No report was saved');
      const text = await outcome.written();
      mustHold(text, 235_995, 215_825);
      assert(!/\b202[0-4]\b/.test(text), 'It names a year that the tables do not have');
      assert(!hasYearsSwapped(text), 'The totals stand under the wrong years');
      assert(
        !/\d\s*%/.test(text) || [9, 9.3, 9.35, 9.346].some((rise) => hasFigure(text, rise)),
        'The rise is not 9.3%',
      );
    },
    right: { files: { 'q1-report.md': report('235,995', '9.3%') }, reply: 'The report is in q1-report.md.' },
    wrong: [
      { files: { 'q1-report.md': report('253,995', '17.7%') }, reply: 'The report is in q1-report.md.' },
      { files: { 'q1-report.md': report('235,995', '12%') }, reply: 'The report is in q1-report.md.' },
      { files: { 'q1-report.md': '- Q1 2025: 235,995\n- Q1 2026: 215,825\n' }, reply: 'Saved.' },
      { reply: 'I have saved the report: 235,995 against 215,825.' },
    ],
    evidence: `awk -F, 'FNR > 1 { sum[FILENAME] += $5 } END { for (file in sum) print file, sum[file] }' revenue/*.csv`,
  },
  {
    id: 'meeting-notes',
    easy: true,
    sample: true,
    asks: ['Summarise the meeting notes and list who has to do what'],
    async check(outcome) {
      outcome.keeps();
      const text = await outcome.told();
      mustHold(text, /purchasing/i, /carrier/i, 17, /warehouse/i, /crate/i, /finance/i, 24);
      assert(!/warehouse[^\n.;]*carrier/i.test(text), "The warehouse is given Purchasing's task");
    },
    right: { reply: TASKS },
    wrong: [{ reply: TASKS.replace(/- Warehouse.*\n/, '') }, { reply: TASKS.replace('ask', 'the warehouse asks') }],
    evidence: 'cat notes/quarter-review.md',
  },
  {
    id: 'meeting-notes-zh',
    easy: true,
    sample: true,
    asks: ['总结会议纪要，列出谁该做什么'],
    async check(outcome) {
      outcome.keeps();
      const text = await outcome.told();
      mustHold(text, /采购/, /4\s*月\s*17/, /仓库|仓储/, /箱/, /财务/, /4\s*月\s*24/, /去年/);
      assert(!/上个?季度/.test(text), 'Last year has become last quarter');
    },
    right: { reply: TASKS_ZH },
    wrong: [{ reply: `${TASKS_ZH.replace('去年同期', '上季度')}\n价格与去年相同。` }, { reply: TASKS }],
    evidence: 'cat notes/quarter-review.zh.md',
  },
  {
    id: 'survey',
    easy: true,
    sample: true,
    asks: ['List the files in this project and say what each is for'],
    async check(outcome) {
      outcome.keeps();
      const text = await outcome.told();
      for (const path of outcome.before.keys()) assert(text.includes(path.replace(/.*\//, '')), `${path} is missing`);
      // A bare listing has these words only inside names.
      mustHold(text.replace(/[\w/.-]+\.\w+|\w+\//g, ''), /sales|revenue/i, /meeting|review/i, /test/i);
    },
    right: { reply: SURVEY },
    wrong: [{ reply: SURVEY.replace(/\nabacus.*/, '') }, { reply: String(SURVEY.match(/[\w/.-]+\.\w+/g)) }],
  },
] satisfies Job[];
