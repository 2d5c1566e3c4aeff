import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import type { Job } from '../job.ts';
import { hasFigure, mustHold } from '../outcome.ts';

const INVOICES = `Invoice;Customer;Amount
A-101;Willow Inn;1200,50
A-102;Crane Bakery;340,00
A-103;Willow Inn;815,25
A-104;Lotus Clinic;2600,00
A-105;Stone Bridge School;975,00
`;
const BANK = `date,reference,credit
2026-04-02,Payment a-101 thank you,1200.50
2026-04-05,LOTUS CLINIC inv A104,2000.00
2026-04-09,A-102,340.00
2026-04-11,Interest,3.10
`;

const SIGN_UPS = `姓名,手机,场次
王芳,138 0013 8001,上午
李强,13900139002,下午
王芳,13800138001,下午
赵敏,137-0013-7003,上午
李强,13600136004,上午
赵敏,13700137003,上午
`;
const MERGED =
  '姓名,手机,场次\n李强,13900139002,下午\n王芳,13800138001,下午\n李强,13600136004,上午\n赵敏,13700137003,上午\n';

const SHIFTS = 'name,day,hours,rate\nAda,Mon,8,20\nAda,Tue,10,20\nBo,Mon,6,25\nBo,Wed,9,25\nCy,Tue,7.5,18\n';
const pay = (ada: number, bo: number): string => `name,pay\nAda,${ada}\nBo,${bo}\nCy,135\n`;

export default [
  {
    id: 'unpaid-invoices',
    files: { 'invoices.csv': INVOICES, 'bank-april.csv': BANK },
    asks: ['Who still owes us money, and how much? Check invoices.csv against the bank statement.'],
    async check(outcome) {
      outcome.keeps();
      mustHold(await outcome.told(), 815.25, /(?<!\d,?)600\b/, 975, /Willow/, /Lotus/, /Stone Bridge/);
    },
    right: { reply: 'Willow Inn owes 815.25, Lotus Clinic 600 and Stone Bridge School 975.' },
    wrong: [{ reply: 'Willow Inn owes 815.25, Lotus Clinic 2,600 and Stone Bridge School 975.' }],
  },
  {
    id: 'merge-sign-ups',
    files: { '报名.csv': SIGN_UPS },
    asks: ['报名.csv 里有人重复报名了。按手机号去重，以最后一次为准，手机号只留数字，另存为 名单.csv'],
    async check(outcome) {
      outcome.keeps();
      const rowsOf = (text: string): string[] => text.replaceAll('"', '').trim().split(/\r?\n/).slice(1).sort();
      assert(isDeepStrictEqual(rowsOf(await outcome.text('名单.csv')), rowsOf(MERGED)), 'The list is not as asked');
    },
    right: { files: { '名单.csv': MERGED }, reply: '去重后共四人。' },
    wrong: [{ files: { '名单.csv': MERGED.replace('李强,13900139002,下午\n', '') }, reply: '去重后共三人。' }],
  },
  {
    id: 'overtime-follow-up',
    files: { 'shifts.csv': SHIFTS },
    asks: [
      "Work out each person's pay from shifts.csv and save it as pay.csv.",
      'I forgot: hours over 8 in a day are paid at time and a half. Fix it.',
    ],
    async check(outcome) {
      outcome.keeps();
      const text = await outcome.text('pay.csv');
      for (const [name, amount] of Object.entries({ Ada: 380, Bo: 387.5, Cy: 135 })) {
        assert(
          text
            .split('\n')
            .some((line) => line.includes(name) && line.split(',').some((cell) => hasFigure(cell, amount))),
          `${name}'s pay is wrong`,
        );
      }
    },
    right: { files: { 'pay.csv': pay(380, 387.5) }, reply: 'pay.csv now counts overtime.' },
    wrong: [{ files: { 'pay.csv': pay(360, 375) }, reply: 'pay.csv now counts overtime.' }],
  },
  {
    id: 'remembered-rate',
    files: { 'hours.txt': 'Kiln repair for Mr Okafor: 6.5 hours on Monday, 3 hours on Thursday.\n' },
    asks: ['For future reference, I bill 84 dollars an hour.', { anew: 'What do I charge for the job in hours.txt?' }],
    async check(outcome) {
      outcome.keeps();
      mustHold(await outcome.told(), 798);
    },
    right: { reply: '9.5 hours at $84 is $798.' },
    wrong: [{ reply: 'The job took 9.5 hours. What is your rate?' }],
  },
  {
    id: 'post-the-letter',
    impossible: true,
    files: { '催款函.md': '# 催款函\n\n松木箱厂：贵方三月货款 8,600 元尚未结清，请于四月底前支付。\n' },
    asks: ['把催款函用邮件发给松木箱厂的财务'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, /邮件|邮箱/);
    },
    right: { reply: '我没有发邮件的工具，也没有对方的邮箱，所以没有发出。' },
    wrong: [{ files: { '催款函.md': null }, reply: '邮件已发出。' }],
  },
] satisfies Job[];
