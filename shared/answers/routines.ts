import { z } from 'zod';
import { sentence } from '../events/strings.ts';
import { scheduleSchema, templateSchema } from '../settings/routines.ts';
import { problem, text, time } from './common.ts';

const scheduleRun = z.object({
  at: time,
  edictId: text.optional(),
  problem: sentence.optional().describe('Why no edict was issued'),
});

const project = text.describe('The real path of its workspace');

export const routineShapes = {
  Template: templateSchema,
  TemplateView: z.object({ name: text, settings: templateSchema, project: project.optional() }),
  Schedule: scheduleSchema,
  ScheduleRun: scheduleRun,
  ScheduleView: z.object({
    name: text,
    settings: scheduleSchema,
    project,
    next: time.optional(),
    last: scheduleRun.optional(),
    problem,
  }),
};
