import type { Classification } from './classify.ts';
import type { Measures } from './size.ts';

const SIZES = {
  simple: 'one small piece of work',
  standard: 'one deliverable with several parts',
  complex: 'several systems that work together, or deep specialist work',
  enterprise: 'organisation-wide, with regulatory or availability duties',
};

const SIGNS: [keyof Measures, string][] = [
  ['newApplication', 'a whole application'],
  ['steps', 'several steps of work'],
  ['manyParts', 'many parts'],
  ['systems', 'parts that run on their own'],
  ['depth', 'specialist work'],
  ['load', 'heavy load'],
  ['breadth', 'a large organisation'],
  ['regulation', 'regulation'],
  ['availability', 'availability duties'],
];

/** Why the brief got its tier. `givenBy` names where an override came from. */
export function rationaleOf({ tier, measures, needs }: Classification, givenBy: string | undefined): string {
  const signs = tier === 'simple' ? [] : SIGNS.filter(([name]) => measures[name] > 0).map(([, sign]) => sign);
  const sized = givenBy ? `Sized as ${tier} by ${givenBy}.` : `Sized as ${tier}: ${SIZES[tier]}.`;
  return [
    sized,
    signs.length > 0 && !givenBy ? `The brief speaks of ${signs.join(', ')}.` : '',
    needs.size > 0 ? `Needs: ${[...needs.keys()].join(', ')}.` : '',
  ]
    .filter(Boolean)
    .join(' ');
}
