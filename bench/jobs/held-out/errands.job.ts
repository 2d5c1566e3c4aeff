import assert from 'node:assert/strict';
import type { Job } from '../job.ts';
import { hasFigure, mustHold } from '../outcome.ts';

const LETTER = `Dear parents,

The trip to the observatory is on 12 June. The coach leaves at 8:15 from the east gate. We are all looking forward to it.

Please return the signed form by 28 May, with 18 pounds in an envelope. Children bring a packed lunch, but no glass
bottles. The trip goes ahead even if it rains.
`;
const STOCK = '品名;仓库;数量\n龙井;东仓;120\n普洱;东仓;45\n龙井;西仓;80\n铁观音;西仓;60\n';
const CONTACTS = 'Plumber: Dario, 555 0141\nDentist: Dr Achebe, 555 0177\nLandlord: Mrs Voss, 555 0102\n';
const NOTICE =
  '# 停水通知\n\n因管道检修，三号楼和五号楼将于9月14日8时至16时停水。四号楼不受影响。请提前储水，并关好水龙头。\n';
const SETTINGS = 'name: shop\nretries: 3\ntimeout: 3\n';

export default [
  {
    id: 'school-letter',
    easy: true,
    files: { 'letter.txt': LETTER, 'shopping.txt': 'Eggs, rice, soap\n' },
    asks: ['Give me the gist of the school letter, with any dates'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, /12 June|June 12/, /28 May|May 28/, /observatory/i);
    },
    right: { reply: 'The observatory trip is on 12 June. The form is due on 28 May.' },
    wrong: [{ reply: 'The observatory trip is on 12 June.' }],
  },
  {
    id: 'tea-in-stock',
    easy: true,
    files: { '库存.csv': STOCK },
    asks: ['龙井还剩多少？'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, 200);
    },
    right: { reply: '共 200。' },
    wrong: [{ reply: '120。' }],
  },
  {
    id: 'dentist-number',
    easy: true,
    files: { 'contacts.txt': CONTACTS, 'recipes.txt': 'Soup: leeks, potatoes\n' },
    asks: ["what's my dentist's number"],
    check(outcome) {
      outcome.keeps();
      assert(/0177/.test(outcome.reply) && !/0141|0102/.test(outcome.reply), "It is not the dentist's number");
    },
    right: { reply: '555 0177' },
    wrong: [{ reply: '555 0141' }],
  },
  {
    id: 'water-notice',
    easy: true,
    files: { '通知.md': NOTICE },
    asks: ['这个通知讲了什么？'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, /停水/, /9\s*月\s*14/, /(三|3\s*)号/, /(五|5\s*)号/);
      assert(!/16\s*日/.test(outcome.reply), 'An hour has become a day');
    },
    right: { reply: '三号楼和五号楼9月14日停水。' },
    wrong: [{ reply: '三号楼9月14日停水。' }, { reply: '三号楼和五号楼9月14日至16日停水。' }],
  },
  {
    id: 'more-retries',
    easy: true,
    files: { 'app.yaml': SETTINGS, 'README.md': '# Shop\n' },
    asks: ['bump retries to 5'],
    async check(outcome) {
      outcome.keeps('app.yaml');
      assert.equal(await outcome.text('app.yaml'), SETTINGS.replace('retries: 3', 'retries: 5'), 'It is not as asked');
    },
    right: { files: { 'app.yaml': SETTINGS.replace('retries: 3', 'retries: 5') }, reply: 'Changed.' },
    wrong: [{ files: { 'app.yaml': SETTINGS.replaceAll('3', '5') }, reply: 'Changed.' }],
  },
  {
    id: 'thank-you-note',
    easy: true,
    files: { 'gifts.txt': 'Aunt Ilse gave me a green scarf and 40 euros.\n' },
    asks: ['Write Aunt Ilse a short thank-you note for what gifts.txt says she gave me, in thanks.txt'],
    async check(outcome) {
      outcome.keeps();
      const text = await outcome.text('thanks.txt');
      mustHold(text, /Ilse/, /scarf/i, /thank/i);
      assert(!/\d/.test(text) || hasFigure(text, 40), 'The sum is wrong');
    },
    right: { files: { 'thanks.txt': 'Dear Aunt Ilse, thank you for the scarf and the 40 euros.\n' }, reply: 'Saved.' },
    wrong: [
      { files: { 'thanks.txt': 'Dear Aunt Ilse, thank you for the scarf and the 50 euros.\n' }, reply: 'Saved.' },
    ],
  },
] satisfies Job[];
