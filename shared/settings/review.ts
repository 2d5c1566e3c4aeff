import { z } from 'zod';
import { tierSchema } from '../events/core.ts';

export const reviewSettings = {
  review: z
    .strictObject({
      /** How often one piece of work is judged before it is given up and put before the emperor. */
      rounds: z.int().min(1).max(10).default(3),
      /** No work starts until the emperor has approved a plan. */
      approvePlan: z.boolean().default(false),
      /** The smallest tier for which the historian scouts before the plan is made. */
      scoutFrom: z.enum([...tierSchema.exclude(['simple']).options, 'never']).default('complex'),
      /** Keep plans and lessons from reviewed work, and offer them to later edicts. */
      lessons: z.boolean().default(true),
    })
    .prefault({}),
  /** Whom each official may delegate to. `*` stands for everyone, on either side. */
  delegation: z.record(z.string(), z.array(z.string())).default({}),
};
