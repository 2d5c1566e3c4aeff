import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { dayOf } from '../../server/documents/tables/dates.ts';
import { figureOf } from '../../server/documents/tables/numbers.ts';
import { query } from '../../server/documents/tables/query.ts';
import { referencesIn } from '../../server/documents/tables/references.ts';
import { readOrRefused, SEARCH, soup } from './support.ts';

const ask = (csv: string, columns: string) =>
  query({
    sql: `SELECT ${columns} FROM 't.csv'`,
    sources: [{ table: 't.csv', path: 't.csv', bytes: Buffer.from(csv), hash: csv }],
    workspace: '.',
  });

const LOCALES = { 'en-US': '.', 'en-IN': '.', 'de-CH': '.', 'de-DE': ',', 'fr-FR': ',', 'sv-SE': ',', 'pt-BR': ',' };
const locale = fc.constantFrom(...Object.keys(LOCALES));
const cents = fc.integer({ min: -1e9, max: 1e9 });
const style = fc.constantFrom<Intl.NumberFormatOptions>(
  { minimumFractionDigits: 2 },
  { minimumFractionDigits: 2, useGrouping: false },
  { style: 'currency', currency: 'EUR' },
  { style: 'currency', currency: 'USD', currencySign: 'accounting' },
);

test('an amount is read back as any locale writes it', () => {
  fc.assert(
    fc.property(cents, locale, style, (amount, tag, options) => {
      const written = (amount / 100).toLocaleString(tag, options);
      expect(figureOf(written)?.[LOCALES[tag]], written).toBe(amount / 100);
    }),
    SEARCH,
  );
});

test('a date is read back under the order it was written in', () => {
  const day = fc.date({ min: new Date('1931-01-01'), max: new Date('2029-12-31'), noInvalidDate: true });
  const spelling = fc.constantFrom(
    ...['short', 'medium', 'long', 'full'].flatMap((dateStyle) => [
      ['en-US', dateStyle, 'mdy'],
      ['en-GB', dateStyle, 'dmy'],
    ]),
    ['de-DE', 'medium', 'dmy'],
    ['zh-CN', 'short', 'dmy'],
    ['zh-CN', 'long', 'mdy'],
  );
  fc.assert(
    fc.property(day, spelling, (date, [tag, dateStyle, order]) => {
      const written = date.toLocaleDateString(tag, { dateStyle, timeZone: 'UTC' });
      expect(dayOf(written)?.[order], written).toBe(date.toISOString().slice(0, 10));
    }),
    SEARCH,
  );
});

test('a table keeps its rows and its sum, whatever its separator, line ends, title and text', async () => {
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quotes: fc.boolean(),
    above: fc.constantFrom('', '\ufeff', '\n', 'Granary report\n\n'),
  });
  const rows = fc.array(fc.tuple(soup(), cents), { minLength: 2, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(rows, locale, style, saving, async (entries, tag, options, { above, ...format }) => {
      const data = entries.map(([note, amount], index) => [
        `Item ${index}`,
        `Note ${note}`,
        (amount / 100).toLocaleString(tag, options),
      ]);
      const csv = above + Papa.unparse([['item', 'note', 'amount'], ...data], format);
      const answer = await ask(csv, 'count(*), sum(amount)');
      const sum = entries.reduce((total, [, amount]) => total + amount, 0);
      expect(answer.split('\n')[1], csv).toBe(`${entries.length},${sum / 100}`);
    }),
    SEARCH,
  );
});

test('any text is read as a table or refused with a cause', async () => {
  const line = soup('sep=', '1,5', '1.234', '2026-01-31', '1/2/26', 'Total', '€', '25:61', '1e999');
  await fc.assert(
    fc.asyncProperty(fc.array(line), async (lines) => {
      expect(await readOrRefused(() => ask(lines.join('\n'), 'count(*)'))).toBeOneOf([undefined, expect.any(String)]);
    }),
    SEARCH,
  );
});

test('a file name is a table after FROM, and text anywhere else', () => {
  const quoted = (text: string) => `'${text.replaceAll("'", "''")}'`;
  const name = soup(' FROM ', '--', '/*').map((stem) => `t${stem.replace(/[\r\n]/g, '')}.csv`);
  fc.assert(
    fc.property(name, name, (path, other) => {
      const { sql, references } = referencesIn(`SELECT ${quoted(other)} FROM ${quoted(path)} -- FROM x.csv`);
      expect(references.map((reference) => reference.path)).toEqual([path]);
      expect(sql).toContain(`SELECT ${quoted(other)} FROM "`);
    }),
    SEARCH,
  );
});
