import type { EventOf } from '../../shared/events/index.ts';
import type { Quality, Tally } from '../../shared/review.ts';
import type { Court } from '../court.ts';

type GateEvent = EventOf<'gate_tallied'>;

/** A pass rate says little before this many pieces of work. */
const FEWEST_GATES = 3;
/** Models and instructions change, so only a member's latest work counts for their rank. */
const RANKED_GATES = 50;

function tallyOf(events: GateEvent[]): Tally {
  const tally = { gates: events.length, firstPass: 0, reworked: 0, failed: 0, unjudged: 0, reworkRounds: 0 };
  for (const { payload } of events) {
    if (payload.outcome !== 'passed') tally[payload.outcome] += 1;
    else tally[payload.rounds === 1 ? 'firstPass' : 'reworked'] += 1;
    tally.reworkRounds += payload.rounds - 1;
  }
  return tally;
}

/** The court's record of reviews and reuse. It is read from the journal when first asked for, and then only what is new. */
export class Tallies {
  private readonly gates = new Map<string, GateEvent[]>();
  private readonly reuses = new Map<string, EventOf<'reuse_tallied'>>();
  private seq = 0;

  constructor(private readonly court: Court) {}

  /** The share of the member's judged work that passed the first time. */
  passRate(member: string): number | undefined {
    this.catchUp();
    const { gates, unjudged, firstPass } = tallyOf(this.gates.get(member)?.slice(-RANKED_GATES) ?? []);
    const judged = gates - unjudged;
    return judged < FEWEST_GATES ? undefined : Math.round((100 * firstPass) / judged) / 100;
  }

  hasCountedReuse(edictId: string): boolean {
    this.catchUp();
    return this.reuses.has(edictId);
  }

  quality(since: number): Quality {
    this.catchUp();
    const recent = [...this.gates].map(([member, events]) => ({
      member,
      events: events.filter(({ at }) => at >= since),
    }));
    const reuses = [...this.reuses.values()].filter(({ at }) => at >= since);
    return {
      total: tallyOf(recent.flatMap(({ events }) => events)),
      byMember: recent
        .filter(({ events }) => events.length > 0)
        .map(({ member, events }) => ({ member, tally: tallyOf(events) }))
        .sort((a, b) => b.tally.gates - a.tally.gates),
      reuse: { edicts: reuses.length, succeeded: reuses.filter(({ payload }) => payload.succeeded).length },
    };
  }

  private catchUp(): void {
    for (const event of this.court.journal.courtEvents(['gate_tallied', 'reuse_tallied'], this.seq)) {
      this.seq = event.seq;
      if (event.type === 'reuse_tallied') this.reuses.set(event.payload.edictId, event);
      else if (!this.gates.get(event.payload.member)?.push(event)) this.gates.set(event.payload.member, [event]);
    }
  }
}
