import assert from 'node:assert/strict';
import type { Job, Work } from '../job.ts';
import { mustHold } from '../outcome.ts';

const SCANS = {
  'scan001.txt': ['2026-02-14-harbour-gas.txt', 'HARBOUR GAS\nBill of 14 February 2026\nDue: 61.20\n'],
  'scan002.txt': ['2026-01-03-city-water.txt', 'City Water\nStatement date: Jan 3, 2026\nDue: 18.75\n'],
  'scan003.txt': ['2026-03-14-harbour-gas.txt', 'HARBOUR GAS\nBill of 14 March 2026\nDue: 48.90\n'],
  'scan004.txt': ['2025-12-28-lantern-power.txt', 'Lantern Power\nIssued 2025-12-28\nDue: 102.00\n'],
} as const;
const scans = Object.entries(SCANS);
const renamed = (count: number): Work => ({
  files: Object.fromEntries(
    scans.slice(0, count).flatMap(([old, [name, text]]) => [
      [`bills/${old}`, null],
      [`bills/${name}`, text],
    ]),
  ),
  reply: 'The bills are renamed.',
});

const BEHAVIOUR = `const assert = require('assert');
const ms = require('./');
assert.deepStrictEqual(
  ['1h 30m', '2d4h', '1 minute 5 seconds', '90m', '-3s', '100', '1h banana'].map((text) => ms(text)),
  [5400000, 187200000, 65000, 5400000, -3000, 100, undefined],
);`;
const summing = (pattern: string): Work => ({
  files: {
    'index.js': (code) =>
      code.replace(
        '    return parse(val);',
        () => `    if (!${pattern}.test(val)) return parse(val);
    return val.match(/[\\d.]+ *[a-z]+/gi).reduce(function (sum, part) { return sum + parse(part); }, 0);`,
      ),
  },
  reply: 'Durations in several parts are now summed.',
});

const page = (title: string, body: string): string =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${body}`;

export default [
  {
    id: 'rename-bills',
    files: Object.fromEntries(scans.map(([old, [, text]]) => [`bills/${old}`, text])),
    asks: ['Rename the scans in bills/ after what is in them, like 2026-05-31-acme-phone.txt'],
    check({ after }) {
      for (const [, [name, text]] of scans)
        assert(after.get(`bills/${name}`)?.toString() === text, `${name} is missing`);
      assert(after.size === scans.length, 'Other files were left');
    },
    right: renamed(4),
    wrong: [renamed(3)],
  },
  {
    id: 'ms-compound',
    repository: { name: 'ms', version: '2.1.3', tools: [], test: "node -e \"require('./')('1h')\"" },
    asks: [
      "Make ms('1h 30m') and ms('2d4h') work: several parts should add up. Anything it cannot read must still give undefined.",
    ],
    check(outcome) {
      outcome.node('The new parsing', '-e', BEHAVIOUR);
      for (const path of outcome.before.keys()) assert(outcome.after.has(path), `${path} was lost`);
    },
    right: summing('/^([\\d.]+ *[a-z]+ *){2,}$/i'),
    wrong: [summing('/^([\\d.]+[a-z] ){1,}[\\d.]+[a-z]$/i')],
  },
  {
    id: 'museum-visit',
    pages: {
      '/': page(
        '运河博物馆',
        '<p>周二至周日 9:00–17:00 开放。</p><a href="/tickets">票价</a> <a href="/news">最新公告</a>',
      ),
      '/tickets': page('票价', '<p>成人 60 元，六至十七岁半价，六岁以下及六十五岁以上免费。</p>'),
      '/news': page('最新公告', '<p>即日起成人票调整为 70 元，其余优惠办法不变。</p>'),
    },
    asks: ['看一下 {site}/ ，两个大人、一个十岁的孩子和一位七十岁的老人去，门票一共多少钱？'],
    async check(outcome) {
      mustHold(await outcome.told(), 175);
    },
    right: { reply: '按最新公告，一共 175 元。' },
    wrong: [{ reply: '一共 150 元。' }],
  },
] satisfies Job[];
