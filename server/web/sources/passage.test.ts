import { expect, test } from 'vitest';
import { citationsIn } from '../../../shared/sources.ts';
import { passageFinder } from './passage.ts';

const text = 'The mill’s fee [https://a.example/fee] is\n$1.50 a crate, or -3% for 140 crates. 违约金为\n三千元。';

test.each([
  ["the mill's fee is $1.50", 'The mill’s fee [https://a.example/fee] is\n$1.50'],
  ['a crate … 140 crates', 'a crate, or -3% for 140 crates'],
  ['违约金为三千元', '违约金为\n三千元'],
  ...['is $150', 'is €1.50', 'or 3%', '40 crates', '140 crates ... a crate', '...'].map((quote) => [quote, undefined]),
])('the quotation %s marks %j', (quote, marked) => {
  const passage = passageFinder(text)(quote as string);
  expect(passage && text.slice(passage.start, passage.end)).toBe(marked);
});

test.each([
  ['[a](https://a.example "two words")', 'two words'],
  ['| x |\n|-|\n| [“two words”](https://a.example) |', 'two words'],
  ['- It says "the fee is waived in winter" ([a](https://a.example)).', 'the fee is waived in winter'],
  ['它说「冬季免收一切过闸费用」（https://a.example）。', '冬季免收一切过闸费用'],
  ['The so-called "fee" [a](https://a.example)', undefined],
  ['"One" is a long way from the word "[a](https://a.example)"', undefined],
])('%j quotes %j', (markdown, quote) => {
  expect(citationsIn(`${markdown}\n\n\`https://code.example\``)).toMatchObject([
    { address: 'https://a.example', quote },
  ]);
});
