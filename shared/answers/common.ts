import { z } from 'zod';
import { factSchema, sentence } from '../events/strings.ts';

export const text = z.string();
export const texts = z.array(text);
export const count = z.int().nonnegative();
export const time = z.int().describe('Milliseconds since the epoch');
export const problem = sentence.optional().describe('Why it does not work just now');

export const commonShapes = {
  Refusal: z.object({
    error: z.object({ code: text, message: text, facts: z.object({ message: factSchema }).optional() }),
  }),
  Fact: factSchema,
  Sentence: sentence,
  Done: z.object({}),
  Identified: z.object({ id: text }),
  Named: z.object({ name: text }),
  Health: z.object({ status: z.literal('ready') }),
  Document: z.record(text, z.unknown()).describe('JSON in a format that has a specification of its own'),
  Text: z.string(),
  Bytes: z.string().meta({ format: 'binary' }),
};
