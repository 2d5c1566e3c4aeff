import type { Shape } from './answers/index.ts';

export type TemplateView = Shape<'TemplateView'>;
export type ScheduleRun = Shape<'ScheduleRun'>;
export type ScheduleView = Shape<'ScheduleView'>;
