import { fact, type Sentence, sentences } from '../../../shared/facts/index.ts';
import type { Classification } from './classify.ts';

const SIZES = {
  simple: 'sizeSimple',
  standard: 'sizeStandard',
  complex: 'sizeComplex',
  enterprise: 'sizeEnterprise',
} as const;

const SIGNS = [
  ['newApplication', 'signApplication'],
  ['steps', 'signSteps'],
  ['manyParts', 'signParts'],
  ['systems', 'signSystems'],
  ['depth', 'signDepth'],
  ['load', 'signLoad'],
  ['breadth', 'signBreadth'],
  ['regulation', 'signRegulation'],
  ['availability', 'signAvailability'],
] as const;

/** Why the brief got its tier. `givenBy` names where an override came from. */
export function rationaleOf({ tier, measures, needs }: Classification, givenBy: Sentence | undefined): Sentence {
  const causes = tier === 'simple' ? [] : SIGNS.filter(([name]) => measures[name] > 0).map(([, sign]) => fact(sign));
  return sentences(
    givenBy ? fact('sizedBy', { tier, cause: givenBy }) : fact('sized', { tier, cause: fact(SIZES[tier]) }),
    causes.length > 0 && !givenBy && fact('signs', { causes }),
    needs.size > 0 && fact('needs', { needs: [...needs.keys()] }),
  );
}
