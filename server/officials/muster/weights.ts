// Written by bench/muster-fit.ts.
import type { Rung } from './classify.ts';

/** From simple to standard, from standard to complex, from complex to enterprise. */
export const RUNGS: Rung[] = [
  {
    bias: -8.25,
    weights: {
      parts: 4.29,
      needs: 2,
      making: 0.72,
      application: 1.84,
      newApplication: 1.39,
      actors: 0.68,
      features: 0.09,
      substance: 1.78,
      whole: 1.99,
      steps: 1.01,
      including: 0.48,
      systems: 0.42,
      depth: 1.75,
      duties: 1.99,
      smallAct: -1.04,
      smallThings: -2.1,
    },
  },
  {
    bias: -6.12,
    weights: {
      words: 0.86,
      manyParts: 1.89,
      steps: 0.57,
      systems: 3.36,
      depth: 4.65,
      load: 2.06,
      breadth: 1.74,
      regulation: 1.43,
      availability: 1.16,
      duties: 3.14,
      smallThings: -0.36,
      whole: -0.68,
      prose: -0.83,
    },
  },
  {
    bias: -3.11,
    weights: {
      load: 0.72,
      breadth: 1.71,
      regulation: 2.63,
      availability: 1.02,
      duties: 3.69,
      systems: -0.8,
      depth: -1.2,
    },
  },
];
