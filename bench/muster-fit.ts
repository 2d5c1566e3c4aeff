// Fits the tier model to bench/briefs/tuning.jsonl and writes server/officials/muster/weights.ts.
import { writeFileSync } from 'node:fs';
import { chanceToClimb, classify, likeliestTier, type Rung } from '../server/officials/muster/classify.ts';
import type { Measures } from '../server/officials/muster/size.ts';
import { TIERS } from '../shared/muster.ts';
import { readBriefs, TUNING } from './muster-briefs.ts';

type Name = keyof Measures;
interface Sample {
  measures: Measures;
  level: number;
}

/** Which way each measure may push on each rung. Fixing the signs keeps a small set from teaching nonsense. */
const DIRECTIONS: { up: Name[]; down: Name[] }[] = [
  {
    up: [
      'words',
      'parts',
      'needs',
      'making',
      'application',
      'newApplication',
      'actors',
      'features',
      'substance',
      'whole',
      'steps',
      'including',
      'systems',
      'depth',
      'duties',
    ],
    down: ['smallAct', 'smallThings', 'prose'],
  },
  {
    up: [
      'words',
      'parts',
      'manyParts',
      'needs',
      'actors',
      'features',
      'steps',
      'systems',
      'depth',
      'load',
      'breadth',
      'regulation',
      'availability',
      'duties',
    ],
    down: ['smallThings', 'whole', 'prose'],
  },
  { up: ['load', 'breadth', 'regulation', 'availability', 'duties'], down: ['systems', 'depth'] },
];
const COUNTED: Name[][] = [
  ['systems', 'whole', 'breadth', 'smallThings'],
  ['depth', 'steps', 'features', 'availability', 'load'],
];
const ROUNDS = 4000;
const STEP = 0.3;
const SHRINKAGE = 1;
const FOLDS = 10;

function fitRung(all: Sample[], level: number): Rung {
  const { up, down } = DIRECTIONS[level] as (typeof DIRECTIONS)[number];
  const samples = all.filter((sample) => sample.level >= level);
  const weights = Object.fromEntries([...up, ...down].map((name) => [name, 0])) as Measures;
  const rung = { bias: 0, weights };
  for (let round = 0; round < ROUNDS; round += 1) {
    const errors = samples.map((sample) => Number(sample.level > level) - chanceToClimb(rung, sample.measures));
    rung.bias += (STEP * errors.reduce((sum, error) => sum + error)) / samples.length;
    for (const name of [...up, ...down]) {
      const pull = samples.reduce((sum, { measures }, index) => sum + (errors[index] as number) * measures[name], 0);
      const weight = weights[name] + (STEP * (pull - SHRINKAGE * weights[name])) / samples.length;
      weights[name] = up.includes(name) ? Math.max(0, weight) : Math.min(0, weight);
    }
  }
  return rung;
}

/** The word lists were written with the tuning briefs in view, so a new brief will match fewer of their words. */
function withWordsMissed({ measures, level }: Sample): Sample[] {
  return COUNTED.map((names) => {
    const fewer = names.map((name) => [name, Math.log1p(Math.floor(Math.expm1(measures[name]) / 2 + 0.01))]);
    return { level, measures: { ...measures, ...Object.fromEntries(fewer) } };
  });
}

function fit(samples: Sample[]): Rung[] {
  const widened = [...samples, ...samples.flatMap(withWordsMissed)];
  return DIRECTIONS.map((_, level) => fitRung(widened, level));
}

const samples = readBriefs(TUNING).map(({ text, tier }) => ({
  measures: classify(text).measures,
  level: TIERS.indexOf(tier),
}));

if (process.argv.includes('--cross-validate')) {
  let right = 0;
  for (let fold = 0; fold < FOLDS; fold += 1) {
    const rungs = fit(samples.filter((_, index) => index % FOLDS !== fold));
    const tried = samples.filter((_, index) => index % FOLDS === fold);
    right += tried.filter(({ measures, level }) => likeliestTier(rungs, measures).tier === TIERS[level]).length;
  }
  console.log(`Cross-validated: ${right} of ${samples.length} tiers exact`);
}

const rounded = JSON.stringify(fit(samples), (_, value) =>
  typeof value === 'number' ? Math.round(value * 100) / 100 || undefined : value,
);
writeFileSync(
  new URL('../server/officials/muster/weights.ts', import.meta.url),
  `// Written by bench/muster-fit.ts.
import type { Rung } from './classify.ts';

/** From simple to standard, from standard to complex, from complex to enterprise. */
export const RUNGS: Rung[] = ${rounded};
`,
);
