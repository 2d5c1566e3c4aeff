import type { Shape } from './answers/index.ts';

export type TemplateView = Shape<'TemplateView'>;
export type ScheduleRun = Shape<'ScheduleRun'>;
export type ScheduleView = Shape<'ScheduleView'>;

/** The `channel` of an edict that a schedule has issued. */
export const SCHEDULE_CHANNEL = 'schedule';
