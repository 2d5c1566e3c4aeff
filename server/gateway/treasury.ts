import type { TreasuryQuery } from '../../shared/commands.ts';
import { fact } from '../../shared/facts/index.ts';
import { SPENDING_SLOT_MS, spendingSlot } from '../../shared/fold/steps.ts';
import { oneLine } from '../../shared/summary.ts';
import { addUsage, noUsage, tokensOf, type Usage, usageOfCall } from '../../shared/usage.ts';
import { orNothing } from '../../shared/values.ts';
import type { Treasury } from '../../shared/wire.ts';
import { CourtError } from '../errors.ts';
import type { Handle } from '../kernel/handle.ts';

const DAY_MS = 86_400_000;
const LISTED_EDICTS = 20;

/** Gives the day of a spending slot as YYYY-MM-DD. */
function calendarOf(timeZone: string | undefined): (slot: number) => string {
  const format = orNothing(() => new Intl.DateTimeFormat('sv-SE', { timeZone }));
  if (!format) throw new CourtError('bad_input', fact('noTimeZone', { name: timeZone }));
  const days = new Map<number, string>();
  return (slot) => {
    const day = days.get(slot) ?? format.format(slot * SPENDING_SLOT_MS);
    days.set(slot, day);
    return day;
  };
}

interface Spent {
  /** Absent where no memorial stands for it: a daily summary, or an edict that has been deleted. */
  edict?: { id: string; title: string };
  spending: Record<string, Partial<Usage>>;
}

function* spenders(kernel: Handle, since: number): Generator<Spent> {
  const journal = kernel.stored();
  for (const { spending, ...edict } of journal.archive.spendersSince(since))
    if (!kernel.live.has(edict.id)) yield { edict, spending };
  for (const { id, edict, spending } of kernel.live.values())
    yield { edict: { id, title: oneLine(edict.text) }, spending };
  for (const { payload } of journal.courtEvents(['events_erased'])) yield { spending: payload.spending ?? {} };
  for (const {
    at,
    payload: { official, usage },
  } of journal.courtEvents(['work_summarised'])) {
    if (usage && at >= since)
      yield { spending: { [spendingSlot(at, official)]: { ...usageOfCall(usage, 0), modelCalls: 1 } } };
  }
}

const mostTokensFirst = (a: { usage: Usage }, b: { usage: Usage }): number => tokensOf(b.usage) - tokensOf(a.usage);

export function treasuryOf(kernel: Handle, { days, timeZone }: TreasuryQuery): Treasury {
  const dayOf = calendarOf(timeZone);
  const today = Date.parse(dayOf(Date.now() / SPENDING_SLOT_MS));
  const dates = Array.from({ length: days }, (_, index) =>
    new Date(today - (days - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
  const byDay = new Map(dates.map((day) => [day, noUsage()]));
  const byOfficial = new Map<string, Usage>();
  const byEdict: Treasury['byEdict'] = [];
  const total = noUsage();

  for (const { edict, spending } of spenders(kernel, Date.now() - (days + 1) * DAY_MS)) {
    const ofEdict = noUsage();
    for (const [key, usage] of Object.entries(spending)) {
      const [slot, official = ''] = key.split(' ');
      const ofDay = byDay.get(dayOf(Number(slot)));
      if (!ofDay) continue;
      const ofOfficial = byOfficial.get(official) ?? noUsage();
      byOfficial.set(official, ofOfficial);
      for (const sum of [total, ofDay, ofOfficial, ofEdict]) addUsage(sum, usage);
    }
    if (edict && ofEdict.modelCalls > 0) byEdict.push({ ...edict, usage: ofEdict });
  }
  return {
    total,
    byDay: [...byDay].map(([day, usage]) => ({ day, usage })),
    byOfficial: [...byOfficial].map(([official, usage]) => ({ official, usage })).sort(mostTokensFirst),
    byEdict: byEdict.sort(mostTokensFirst).slice(0, LISTED_EDICTS),
  };
}
