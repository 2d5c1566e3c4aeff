import { z } from 'zod';
import { tierSchema } from '../events/core.ts';
import { memberSchema, musterSchema, ruleActionSchema } from '../events/review.ts';
import { sentence } from '../events/strings.ts';
import { reviewSettings } from '../settings/review.ts';
import { count, text } from './common.ts';

const tally = z.object({
  gates: count.describe('Pieces of work whose review has ended'),
  firstPass: count,
  reworked: count.describe('Passed after being sent back'),
  failed: count,
  unjudged: count,
  reworkRounds: count.describe('The times that work was sent back'),
});

export const reviewShapes = {
  Tier: tierSchema,
  Member: memberSchema,
  Muster: musterSchema,
  ReviewSettings: reviewSettings.review.unwrap(),
  Tally: tally,
  Quality: z.object({
    total: tally,
    byMember: z.array(z.object({ member: text, tally })),
    reuse: z
      .object({ edicts: count, succeeded: count })
      .describe('Edicts that followed a kept plan, and how many of them were completed'),
  }),
  ConstitutionFile: z.object({
    path: text,
    text,
    problem: sentence.nullable().describe('Why the file on disk is refused'),
    rules: z.array(z.object({ id: text, action: ruleActionSchema, message: sentence, builtIn: z.boolean() })),
  }),
};
