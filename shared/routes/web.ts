import { z } from 'zod';
import { searchSchema } from '../settings/web.ts';

export const searchChoiceSchema = z.strictObject({
  search: searchSchema.optional().describe("Absent, the court's provider searches"),
  key: z.string().max(1000).optional(),
});
export const sourceQuerySchema = z.object({ address: z.string().min(1), quote: z.string().optional() });
