import type { Job, Work } from '../job.ts';
import { mustHold } from '../outcome.ts';

const summaries = (suzhou: number): Work => ({
  files: {
    '小结/杭州.md': '# 杭州\n\n三月销售总额 9,730 元，卖得最好的是龙井（6,150 元）。\n',
    '小结/苏州.md': `# 苏州\n\n三月销售总额 ${suzhou} 元，卖得最好的是碧螺春（5,270 元）。\n`,
    '小结/成都.md': '# 成都\n\n三月销售总额 7,215 元，卖得最好的是竹叶青（4,105 元）。\n',
  },
  reply: '三份小结已写在“小结”文件夹里。',
});

export default [
  {
    // Three parts that can run side by side, from tables as three different people keep them.
    id: 'branch-summaries',
    files: {
      '门店/杭州.csv':
        '\uFEFF日期,商品,金额\r\n2026/3/2,龙井,"2,400.00"\r\n2026/3/9,白茶,"3,580.00"\r\n2026/3/20,龙井,"3,750.00"\r\n',
      '门店/苏州.csv':
        '苏州店三月销售,,\n日期,商品,金额\n3月3日,碧螺春,3120\n3月11日,红茶,2860\n3月25日,碧螺春,2150\n合计,,8130\n',
      '门店/成都.csv': '日期;商品;金额\n2026-03-05;竹叶青;¥4600\n2026-03-12;花茶;¥3110\n2026-03-14;竹叶青;-¥495\n',
    },
    asks: ['给三家门店各写一份三月小结，存成 小结/杭州.md 这样，写明销售总额（退款要扣掉）和按金额卖得最好的商品'],
    async check(outcome) {
      outcome.keeps();
      mustHold(await outcome.text('小结/杭州.md'), 9730, /龙井/);
      mustHold(await outcome.text('小结/苏州.md'), 8130, /碧螺春/);
      mustHold(await outcome.text('小结/成都.md'), 7215, /竹叶青/);
    },
    right: summaries(8130),
    wrong: [summaries(16_260)],
    evidence: 'tail -n +1 门店/*.csv',
  },
] satisfies Job[];
