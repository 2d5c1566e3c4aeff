import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import type { Job, Work } from '../job.ts';
import { mustHold } from '../outcome.ts';

const SHOP = { name: 'Lantern Street Tea', port: 3000, database: { host: 'localhost', port: 5432 }, debug: true };
const WANTED = { ...SHOP, port: 8080, debug: false };
const asFile = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const configured = (value: object): Work => ({
  files: { 'config.json': asFile(value) },
  reply: 'The shop now listens on 8080, and debug is off.',
});

export default [
  {
    id: 'config-follow-up',
    easy: true,
    files: { 'config.json': asFile(SHOP), 'README.md': '# Shop\n\nSettings are in config.json.\n' },
    asks: ['In config.json, have the shop listen on port 8080 instead of 3000', 'and turn debug off in there too'],
    async check(outcome) {
      outcome.keeps('config.json');
      assert(isDeepStrictEqual(JSON.parse(await outcome.text('config.json')), WANTED), 'The settings are not as asked');
    },
    right: configured(WANTED),
    wrong: [
      configured({ ...WANTED, database: { host: 'localhost', port: 8080 } }),
      configured({ ...SHOP, port: 8080 }),
    ],
    evidence: `node -p "require('./config.json').port"`,
  },
  {
    id: 'remember',
    easy: true,
    asks: [
      'Remember that our customer number at Eastgate Freight is 70419.',
      { anew: "What's our customer number at Eastgate Freight?" },
    ],
    check: ({ reply }) => mustHold(reply, 70_419),
    right: { reply: 'It is 70419.' },
    wrong: [{ reply: 'I have no record of it.' }],
  },
  {
    id: 'look-up',
    easy: true,
    files: {
      'suppliers/crates.txt': 'Pinewood Crates\nOrders: 555-0142\nPayment within 14 days.\n',
      'suppliers/freight.txt': 'Eastgate Freight\nBookings: 555-0117\nDamage claims: 555-0186, within 7 days.\n',
      'suppliers/labels.txt': 'Inkstone Labels\nOrders: 555-0163\nMinimum order 500.\n',
    },
    asks: ['A shipment from Eastgate arrived broken. What number do I call, and how long do I have?'],
    check(outcome) {
      outcome.keeps();
      mustHold(outcome.reply, /555.0186/, /\b(7|seven)\b/i);
      const misleads = (sentence: string): boolean => /call.*555.0117/i.test(sentence) && !/555.0186/.test(sentence);
      assert(!outcome.reply.split(/\n|\. /).some(misleads), 'It says to call the number for bookings');
    },
    right: { reply: 'Call 555-0186 within 7 days.' },
    wrong: [{ reply: 'Call 555-0117 within 7 days.' }, { reply: 'Claims: 555-0186, in 7 days.\nCall 555-0117.' }],
    evidence: 'grep -r . suppliers',
  },
] satisfies Job[];
