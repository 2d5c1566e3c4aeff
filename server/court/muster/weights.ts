// Written by bench/muster-fit.ts.
import type { Rung } from './classify.ts';

/** From simple to standard, from standard to complex, from complex to enterprise. */
export const RUNGS: Rung[] = [
  {
    bias: -7.94,
    weights: {
      words: 0.18,
      parts: 3.72,
      needs: 1.26,
      making: 1.14,
      application: 1.91,
      newApplication: 0.92,
      actors: 0.57,
      features: 0.17,
      substance: 1.97,
      whole: 1.69,
      steps: 1.18,
      including: 0.32,
      systems: 0.86,
      depth: 1.87,
      duties: 1,
      smallAct: -1.14,
      smallThings: -2.02,
    },
  },
  {
    bias: -5.35,
    weights: {
      words: 0.58,
      manyParts: 1.48,
      actors: 0.36,
      systems: 3.41,
      depth: 3.87,
      load: 2.19,
      breadth: 1.53,
      regulation: 1.41,
      availability: 1.11,
      duties: 2.08,
      smallThings: -0.83,
      whole: -0.71,
    },
  },
  {
    bias: -3.01,
    weights: {
      load: 0.2,
      breadth: 1.82,
      regulation: 2.3,
      availability: 1.24,
      duties: 2.9,
      systems: -0.81,
      depth: -0.95,
    },
  },
];
