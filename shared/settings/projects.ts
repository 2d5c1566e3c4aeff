import { z } from 'zod';
import { MAX_INSTRUCTIONS_LENGTH } from '../projects.ts';

export const instructionsSchema = z.string().max(MAX_INSTRUCTIONS_LENGTH);

export const projectSettings = {
  /** By the path of the folder. */
  projects: z.record(z.string(), z.strictObject({ instructions: instructionsSchema })).default({}),
};
