import { z } from 'zod';
import { id, sentence, text } from './strings.ts';

const assignment = id;

/** What whoever answers says of their own work. An optional field that is added here reaches the memorial and the API. */
export const outcomeSchema = z.object({
  status: z.enum(['done', 'partly', 'blocked']),
  files: z.array(id).describe('The files delivered, each of which the record bears out'),
  left: text.optional().describe('What is not done, and why'),
});

export const planSchema = z.object({
  steps: z.array(text),
  done: z.number().describe('How many of the steps, from the first, are finished'),
});

export const outcomeEvents = {
  /** `doubts` are what the record holds against it. */
  outcome_stated: z.object({ assignment, outcome: outcomeSchema, doubts: z.array(sentence).optional() }),
  plan_updated: planSchema.extend({ assignment }),
};

export type StatedOutcome = z.infer<typeof outcomeSchema>;
export type Plan = z.infer<typeof planSchema>;
