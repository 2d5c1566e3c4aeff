import { isDeepStrictEqual } from 'node:util';
import { calendarValues, fillBlanks } from '../../shared/blanks.ts';
import type { Status } from '../../shared/events/core.ts';
import { fact, type Sentence } from '../../shared/facts/index.ts';
import { SCHEDULE_CHANNEL, type ScheduleRun, type ScheduleView } from '../../shared/routines.ts';
import { type Schedule, titleSchema } from '../../shared/settings/routines.ts';
import type { Court } from '../court.ts';
import { CourtError, problemOf, ToldError } from '../errors.ts';
import { projectPath } from '../home.ts';
import { Bookmark } from '../settings/bookmark.ts';
import { entryOf, routeEntries } from '../settings/entries.ts';
import { checkReferences, issueTemplate } from './templates.ts';

/** Timers stand still while a laptop sleeps, so the clock is read at least this often. */
const LONGEST_WAIT_MS = 30_000;
/** A run that is later than this was missed. */
const LATE_AFTER_MS = 5 * 60_000;

const GONE_WRONG: Status[] = ['failed', 'rejected', 'completed_with_issues'];

interface Standing {
  /** The cron expression and time zone under which `since` holds. Absent while paused. */
  rule?: string;
  /** Every run due up to this time is accounted for. */
  since: number;
  last?: ScheduleRun;
  /** The latest edict issued. */
  edictId?: string;
}

const ruleOf = ({ cron, timeZone, paused }: Schedule): string | undefined =>
  paused ? undefined : `${cron} ${timeZone ?? ''}`;

function refusalOf(check: () => unknown): Sentence | undefined {
  try {
    return void check();
  } catch (error) {
    return problemOf(error);
  }
}

export class Schedules {
  private readonly standings: Bookmark<Record<string, Standing>>;
  /** Schedules whose edict is being admitted, and so is not yet among the live ones. */
  private readonly starting = new Set<string>();
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly court: Court,
    private readonly changed: () => void,
  ) {
    this.standings = new Bookmark(court.home, 'schedules', {});
  }

  /** Issues what is due and sets the timer for what comes next. */
  async tick(): Promise<void> {
    const { settings } = this.court;
    // Defaults that stand in for a broken file must not wipe out what was missed.
    if (!settings.loaded) return;
    const idle = Object.keys({ ...settings.current.schedules, ...this.standings.value }).length === 0;
    if (idle) return;
    const { nextDue } = await import('./cron.ts');
    if (this.closed) return;
    const now = Date.now();
    const standings: Record<string, Standing> = {};
    const due: [string, Schedule][] = [];
    let wake = now + LONGEST_WAIT_MS;
    for (const [name, schedule] of Object.entries(settings.current.schedules)) {
      const rule = ruleOf(schedule);
      const kept = this.standingOf(name);
      const standing = kept && kept.rule === rule ? { ...kept } : { ...kept, rule, since: now };
      standings[name] = standing;
      if (!rule || this.problemOf(schedule, nextDue)) continue;
      if (nextDue(schedule, standing.since) <= now) {
        const onTime = nextDue(schedule, Math.max(standing.since, now - LATE_AFTER_MS)) <= now;
        if (onTime || schedule.missed !== 'skip') due.push([name, schedule]);
        standing.since = now;
      }
      wake = Math.min(wake, nextDue(schedule, standing.since));
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tickSafely(), wake - now).unref();
    // On disk before any edict is issued: a crash may lose a run, but never repeats one.
    if (JSON.stringify(standings) !== JSON.stringify(this.standings.value)) this.standings.save(standings);
    for (const [name, schedule] of due) await this.run(name, schedule);
  }

  tickSafely(): void {
    this.tick().catch((error) => this.court.kernel.reportHandlerError('schedules', error, null));
  }

  async run(name: string, schedule: Schedule): Promise<ScheduleRun> {
    const last: ScheduleRun = { at: Date.now() };
    if (this.starting.has(name)) return { ...last, problem: fact('previousRunUnfinished') };
    this.starting.add(name);
    const before = this.standingOf(name)?.edictId;
    try {
      if (before && this.court.kernel.live.has(before)) throw new ToldError(fact('previousRunUnfinished'));
      const values = calendarValues(schedule.text, last.at, schedule.timeZone);
      last.edictId = (await issueTemplate(this.court, schedule, values, SCHEDULE_CHANNEL)).id;
    } catch (error) {
      last.problem = problemOf(error);
    }
    this.starting.delete(name);
    const standing = { since: last.at, ...this.standingOf(name), last, edictId: last.edictId ?? before };
    this.standings.save({ ...this.standings.value, [name]: standing });
    this.changed();
    return last;
  }

  async views(): Promise<ScheduleView[]> {
    const schedules = Object.entries(this.court.settings.current.schedules);
    if (schedules.length === 0) return [];
    const { nextDue } = await import('./cron.ts');
    return schedules.map(([name, settings]) => {
      const problem = this.problemOf(settings, nextDue);
      const next = problem || settings.paused ? undefined : nextDue(settings, Date.now());
      const project = projectPath(settings.workspace ?? '', this.court.workspace);
      return {
        name,
        settings,
        project,
        next,
        last: this.lastRunOf(name),
        problem: problem ?? refusalOf(() => checkReferences(this.court, settings)),
      };
    });
  }

  problemOf(schedule: Schedule, nextDue: (schedule: Schedule, after: number) => number): Sentence | undefined {
    const { missing } = fillBlanks(schedule.text, calendarValues(schedule.text, 0));
    if (missing.length > 0) return fact('blanksUnattended', { names: missing });
    return refusalOf(() => nextDue(schedule, Date.now()));
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private lastRunOf(name: string): ScheduleRun | undefined {
    const last = this.standingOf(name)?.last;
    if (!last?.edictId) return last;
    const status = this.court.kernel.stored().archive.summariesOf([last.edictId])[0]?.status;
    return status && GONE_WRONG.includes(status) ? { ...last, problem: fact('runEnded', { status }) } : last;
  }

  private standingOf(name: string): Standing | undefined {
    return Object.hasOwn(this.standings.value, name) ? this.standings.value[name] : undefined;
  }
}

export function installSchedules(court: Court, changed: () => void): void {
  const { api, settings } = court;
  const schedules = new Schedules(court, changed);
  if (court.resident) {
    court.onStart(() => {
      schedules.tickSafely();
      settings.onChange(() => schedules.tickSafely());
    });
    court.onClose(() => schedules.close());
  }

  court.kernel.subscribe('schedules', ({ type, edictId }) => {
    if (type === 'edict_finished' && court.kernel.memorial(edictId ?? '')?.edict.channel === SCHEDULE_CHANNEL)
      changed();
  });
  routeEntries(court, {
    section: 'schedules',
    noun: 'schedule',
    name: titleSchema,
    async admit(schedule, name) {
      const problem = schedules.problemOf(schedule, (await import('./cron.ts')).nextDue);
      if (problem) throw new CourtError('bad_input', problem);
      // One that has broken can still be paused.
      const pausing =
        schedule.paused && isDeepStrictEqual({ ...settings.current.schedules[name], paused: true }, schedule);
      return pausing ? schedule : checkReferences(court, schedule);
    },
  });
  api.handle('listSchedules', () => schedules.views());
  api.handle('runSchedule', async ({ params }) => {
    const name = params.name;
    const { edictId, problem } = await schedules.run(name, entryOf(settings.current.schedules, name, 'schedule'));
    if (!edictId) throw new CourtError('conflict', problem as Sentence);
    return { id: edictId };
  });
}
