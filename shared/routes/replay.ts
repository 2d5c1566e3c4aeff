import { z } from 'zod';
import { EXTRAS } from '../replay.ts';

export const replayQuerySchema = z.object({
  include: z
    .string()
    .default('')
    .transform((names) => names.split(',').flatMap((name) => name.trim() || []))
    .pipe(z.array(z.enum(EXTRAS)))
    .describe(`What to add, with commas between: ${EXTRAS.join(', ')}`),
});
