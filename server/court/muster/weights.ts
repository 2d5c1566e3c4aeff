// Written by bench/muster-fit.ts.
import type { Rung } from './classify.ts';

/** From simple to standard, from standard to complex, from complex to enterprise. */
export const RUNGS: Rung[] = [
  {
    bias: -8.02,
    weights: {
      words: 0.01,
      parts: 4.05,
      needs: 2.22,
      making: 0.83,
      application: 2.06,
      newApplication: 1.21,
      actors: 0.76,
      substance: 1.8,
      whole: 2.18,
      steps: 0.94,
      including: 0.4,
      systems: 0.52,
      depth: 1.84,
      duties: 1.68,
      smallAct: -1.11,
      smallThings: -2.17,
      prose: -0.11,
    },
  },
  {
    bias: -6.2,
    weights: {
      words: 0.89,
      manyParts: 1.88,
      steps: 0.57,
      systems: 3.17,
      depth: 4.37,
      load: 1.99,
      breadth: 1.37,
      regulation: 1.36,
      availability: 1.15,
      duties: 3.24,
      smallThings: -0.29,
      whole: -0.76,
      prose: -0.72,
    },
  },
  {
    bias: -3.21,
    weights: {
      load: 0.27,
      breadth: 1.91,
      regulation: 2.6,
      availability: 1.18,
      duties: 3.74,
      systems: -1.1,
      depth: -0.96,
    },
  },
];
