import { Cron } from 'croner';
import { fact, rewritten } from '../../shared/facts/index.ts';
import type { Schedule } from '../../shared/settings/routines.ts';
import { CourtError, causeOf, ToldError } from '../errors.ts';

/** The first time after `after` at which the schedule falls due. Throws `bad_input` if there is none. */
export function nextDue({ cron, timeZone }: Pick<Schedule, 'cron' | 'timeZone'>, after: number): number {
  let next: Date | null;
  try {
    // Croner would take that for one date, and would drop a sixth field.
    if (!/^(@\w+|\S+(\s+\S+){4})$/.test(cron) || cron.includes(':')) {
      throw new ToldError(fact('cronFields'));
    }
    // As in Vixie cron, `30 2,14 * * *` runs once, neither twice nor never, on the night that the clocks change.
    const options = { timezone: timeZone, fixedTimeRule: 'no-wildcard', sloppyRanges: true } as const;
    next = new Cron(cron, options).nextRun(new Date(after));
  } catch (error) {
    const text = rewritten(causeOf(error), (words) => words.replace(/^Cron\w*: /, ''));
    throw new CourtError('bad_input', fact('badCron', { cron, text }));
  }
  if (!next) throw new CourtError('bad_input', fact('neverDue', { cron }));
  return next.getTime();
}
