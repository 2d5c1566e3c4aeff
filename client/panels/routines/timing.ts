import { messages } from '../../i18n/index.ts';

/** The weekday fields that the form offers by name. Anything else is typed as cron. */
export const DAYS = ['*', '1-5', '1', '2', '3', '4', '5', '6', '0'] as const;
type Days = (typeof DAYS)[number];

export const daysName = messages<Days>({
  '*': ['Every day', '每天', '每天'],
  '1-5': ['Monday to Friday', '周一至周五', '週一至週五'],
  1: ['Mondays', '每周一', '每週一'],
  2: ['Tuesdays', '每周二', '每週二'],
  3: ['Wednesdays', '每周三', '每週三'],
  4: ['Thursdays', '每周四', '每週四'],
  5: ['Fridays', '每周五', '每週五'],
  6: ['Saturdays', '每周六', '每週六'],
  0: ['Sundays', '每周日', '每週日'],
});

/** Undefined for a cron expression that is more than one time of day on those days. */
export function timingOf(cron: string): { days: Days; time: string } | undefined {
  const [, minute = '', hour = '', field] = /^(\d\d?) (\d\d?) \* \* (\S+)$/.exec(cron) ?? [];
  const days = DAYS.find((offered) => offered === field);
  return days && { days, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` };
}

export function cronOf(days: string, time: string): string {
  const [hour, minute] = time.split(':').map(Number);
  return `${minute} ${hour} * * ${days}`;
}
