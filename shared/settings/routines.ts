import { z } from 'zod';
import { coded } from '../facts/index.ts';
import { isTimeZone } from '../values.ts';

export const titleSchema = z.string().regex(/^(?!__proto__$)\S(.{0,78}\S)?$/, coded('expectedTitle'));

const text = z.string().refine((value) => value.trim() !== '', coded('expectedSomething'));

export const templateSchema = z.strictObject({
  text,
  official: z.string().optional(),
  protocol: z.string().optional(),
  workspace: z.string().optional(),
});

export const scheduleSchema = templateSchema.extend({
  cron: z.string().trim().min(1).max(200),
  /** The server's own unless given. */
  timeZone: z.string().refine(isTimeZone, coded('expectedTimeZone')).optional(),
  /** What becomes of the runs that fell due while the server was off. `once` unless given. */
  missed: z.enum(['once', 'skip']).optional(),
  paused: z.boolean().optional(),
});

export const routineSettings = {
  templates: z.record(titleSchema, templateSchema).default({}),
  schedules: z.record(titleSchema, scheduleSchema).default({}),
};

export type Template = z.infer<typeof templateSchema>;
export type Schedule = z.infer<typeof scheduleSchema>;
