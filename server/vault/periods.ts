import { LANGUAGES } from '../../shared/facts/index.ts';
import { dayOf } from '../../shared/vault.ts';

type Unit = 'day' | 'week' | 'month' | 'year';
type Days = [first: string, last: string];

/** How many of each unit a query can count back. */
const REACH: Record<Unit, number> = { day: 31, week: 12, month: 24, year: 10 };
const NAMED_MONTHS = 120;
/** Spoken Chinese has these beside the forms that the locale data gives. */
const ALSO_SAID: [RegExp, string[]][] = [
  [/(?<=^[上本])[周週]/, ['星期', '个星期', '個星期', '礼拜', '禮拜']],
  [/^本周/, ['这周', '这个星期']],
  [/^本週/, ['這週', '這個星期']],
  [/^本月/, ['这个月', '這個月']],
  [/^上个月/, ['上月']],
];

/** The day, week, month or year that lies `back` of them before `now`. Weeks begin on Monday. */
function daysOf(unit: Unit, back: number, now: Date): Days {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const monday = day - ((now.getDay() + 6) % 7) - 7 * back;
  const on = (...date: [number, number, number]): string => dayOf(new Date(...date));
  if (unit === 'day') return [on(year, month, day - back), on(year, month, day - back)];
  if (unit === 'week') return [on(year, month, monday), on(year, month, monday + 6)];
  if (unit === 'month') return [on(year, month - back, 1), on(year, month - back + 1, 0)];
  return [on(year - back, 0, 1), on(year - back, 11, 31)];
}

/** What each of the court's languages calls a period, by the locale data that comes with Node. */
function namesOn(now: Date): { pattern: RegExp; periods: Map<string, Days> } {
  const periods = new Map<string, Days>();
  const name = (words: string, days: Days): unknown => periods.set(words.toLowerCase().replaceAll(' ', ''), days);
  for (const language of LANGUAGES) {
    for (const numeric of ['auto', 'always'] as const) {
      const format = new Intl.RelativeTimeFormat(language, { numeric });
      for (const [unit, reach] of Object.entries(REACH) as [Unit, number][])
        for (let back = 0; back <= reach; back++) name(format.format(-back, unit), daysOf(unit, back, now));
    }
    const format = new Intl.DateTimeFormat(language, { year: 'numeric', month: 'long' });
    for (let back = 0; back < NAMED_MONTHS; back++)
      name(format.format(new Date(now.getFullYear(), now.getMonth() - back)), daysOf('month', back, now));
  }
  for (const [words, days] of [...periods])
    for (const [part, others] of ALSO_SAID)
      if (part.test(words)) for (const other of others) name(words.replace(part, other), days);
  const spaced = [...periods.keys()].sort((a, b) => b.length - a.length).map((words) => [...words].join(' ?'));
  // 上上周 is not 上周, nor "yesterday" part of a longer word.
  return {
    periods,
    pattern: new RegExp(`(?<![a-z\\d]|上(?=上))(?:${spaced.join('|')})(?!(?<=[a-z\\d])[a-z\\d])`, 'i'),
  };
}

let known: (ReturnType<typeof namesOn> & { day: string }) | undefined;

/** The days that a query names, such as "last week", 上个月 or "March 2026", and the query without that name. */
export function periodIn(query: string, now: Date): { days: Days; rest: string } | undefined {
  if (known?.day !== dayOf(now)) known = { ...namesOn(now), day: dayOf(now) };
  const [words] = known.pattern.exec(query) ?? [];
  const days = words && known.periods.get(words.toLowerCase().replaceAll(' ', ''));
  return days ? { days, rest: query.replace(words, ' ').trim() } : undefined;
}
