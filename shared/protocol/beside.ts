import type { CourtEvent, EventOf } from '../events/index.ts';
import { publicationOf, type Run } from './run.ts';

/**
 * When one hat's step is tried again, tells which of the later events of the run owe nothing to that hat. They must be
 * put to it in order, and those that it returns folded into `run`.
 */
export class HatsBeside {
  /** For each publication of the origin, its position in `run`, unless it is left out. */
  private readonly positions: (number | undefined)[];

  /** `tried` is the assignment under the hat. `beside` holds those whose events are taken, and is kept up to date. */
  constructor(
    private readonly run: Run,
    private readonly tried: string,
    private readonly beside: Set<string>,
    private readonly later: CourtEvent[],
  ) {
    this.positions = run.publications.map((_, position) => position);
  }

  activation(event: EventOf<'hat_activated'>): CourtEvent | undefined {
    const { run } = this;
    const { assignment, hat } = event.payload;
    const wanted = event.payload.publications.map((position) => this.positions[position]).join();
    const summons = run.queue.find((one) => one.hat === hat && one.publications.join() === wanted);
    if (!summons || summons.publications.some((at) => publicationOf(run, at).assignment === this.tried))
      return undefined;
    // It had waited for the hat to be free.
    if (summons.wave === undefined && run.active.some((id) => run.activations[id]?.hat === hat)) return undefined;
    this.beside.add(assignment);
    return { ...event, payload: { ...event.payload, publications: [...summons.publications] } };
  }

  publication(event: EventOf<'topic_published'>): CourtEvent | undefined {
    const { assignment = '', topic } = event.payload;
    const { promise, cancellation } = this.run.protocol;
    // Whether the run may end is judged afresh.
    if (topic === promise || topic === cancellation) this.beside.delete(assignment);
    const taken = this.beside.has(assignment);
    this.positions.push(taken ? this.run.publications.length : undefined);
    return taken ? event : undefined;
  }

  /** False for an assignment under no hat, and for a worker whose result goes out with that of the one tried again. */
  settlesAlone(assignment: string): boolean {
    const [own, tried] = [this.run.activations[assignment], this.run.activations[this.tried]];
    return own !== undefined && (own.wave === undefined || own.wave !== tried?.wave || own.hat !== tried.hat);
  }

  /** Such a failure would end the new run too, before the step is tried. */
  endedTheRun(event: EventOf<'assignment_finished'>): boolean {
    const { assignment, outcome } = event.payload;
    const own = this.run.activations[assignment];
    if (outcome !== 'failed' || !own || own.wave !== undefined) return false;
    return !this.later
      .slice(this.later.indexOf(event))
      .some(({ type, payload }) => type === 'assignment_retried' && payload.assignment === assignment);
  }
}
