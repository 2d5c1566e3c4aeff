import { inEnglish } from '../../../shared/facts/index.ts';
import { runOf } from '../../../shared/fold/protocol.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { CLERK } from '../../../shared/officials.ts';
import { awaitedBy } from '../../../shared/protocol/join.ts';
import { activationOf, publicationOf, type Run, type Summons } from '../../../shared/protocol/run.ts';
import { COORDINATOR, HUMAN, hatOf, RESUME, subscribersOf } from '../../../shared/protocol/topics.ts';
import type { Handle } from '../../kernel/handle.ts';
import { issuesOf } from './issues.ts';
import { cutRetriesShort, enforceDeadlines, reachedLimit } from './limits.ts';
import { publish } from './post.ts';
import { briefOf } from './prompt.ts';
import { settle } from './settle.ts';

/** A hat works on one thing at a time, except for the workers of a wave. */
function hasRoom(memorial: Memorial, run: Run, { hat, wave }: Summons): boolean {
  const own = run.active.filter((id) => activationOf(run, id).hat === hat);
  if (wave === undefined) return own.length === 0;
  return own.filter((id) => memorial.open.includes(id)).length < (hatOf(run.protocol, hat)?.concurrency ?? 1);
}

/** A round's passes may be about to grow old: the hat whose work they judged is at it again. */
function isBeingReworked(run: Run, { join }: Summons): boolean {
  if (join?.fork === undefined) return false;
  const { hat } = activationOf(run, join.fork);
  return (
    run.active.some((id) => activationOf(run, id).hat === hat) ||
    run.queue.some((other) => other.hat === hat && !other.join)
  );
}

function activate(kernel: Handle, memorial: Memorial, run: Run, summons: Summons): void {
  const hat = hatOf(run.protocol, summons.hat);
  const waker = publicationOf(run, summons.publications.at(-1) as number);
  // First, so that a memorial forked at the opening of the assignment knows its hat.
  const assignment = `a${memorial.assignmentCount + 1}`;
  const activated = { assignment, hat: summons.hat, publications: [...summons.publications] };
  kernel.record(memorial, 'hat_activated', activated, { parent: waker.event });
  const official = hat ? (hat.official ?? CLERK) : 'chancellor';
  const opening = { official, brief: briefOf(run, summons), purpose: 'hat', title: hat?.name ?? 'Coordinator' };
  kernel.open(memorial, opening, { parent: waker.event });
}

function isExhausted({ protocol, tally }: Run, { hat, wave }: Summons): boolean {
  const most = hatOf(protocol, hat)?.maxActivations ?? Infinity;
  return wave === undefined && tally.woken.filter((id) => id === hat).length >= most;
}

function exhaust(kernel: Handle, memorial: Memorial, run: Run, { hat, publications }: Summons): void {
  const first = !run.tally.exhausted.includes(hat);
  const lost = publications.map((position) => publicationOf(run, position));
  kernel.record(memorial, 'hat_exhausted', { hat }, { parent: lost.at(-1)?.event });
  const payload = `${hat} has used all its activations and did not take: ${lost.map(({ topic, payload }) => `${topic} - ${payload}`).join('\n')}`;
  if (first) publish(kernel, memorial, { topic: `${hat}.exhausted`, payload });
}

function wakeHats(kernel: Handle, memorial: Memorial, run: Run): void {
  for (const summons of [...run.queue]) {
    if (!run.queue.includes(summons) || !hasRoom(memorial, run, summons) || isBeingReworked(run, summons)) continue;
    const isNewIteration = summons.wave === undefined && run.tally.lastWaker !== summons.publications.at(-1);
    const limit = isNewIteration ? reachedLimit(memorial) : undefined;
    if (limit) {
      // Those still at work may yet keep the promise.
      if (memorial.open.length > 0) continue;
      kernel.record(memorial, 'protocol_ended', limit);
      return;
    }
    if (isExhausted(run, summons)) exhaust(kernel, memorial, run, summons);
    else activate(kernel, memorial, run, summons);
  }
}

function whyStalled(run: Run): string {
  const refusal = Object.values(run.activations).at(-1)?.refusals.at(-1);
  const joins = run.protocol.hats.flatMap((hat) => {
    const awaited = awaitedBy(run, hat);
    return awaited.length > 0 ? `${hat.id} still waits for ${awaited.join(', ')}.` : [];
  });
  const refused = refusal ? [`${refusal.topic} was refused: ${refusal.reason}`] : [];
  return ['No event is pending, and the run has not ended.', ...refused, ...joins].join('\n');
}

/** An exhausted hat would drop the topic, and the run would stall and be resumed without end. */
function resume(kernel: Handle, memorial: Memorial, run: Run): void {
  const able = subscribersOf(run.protocol, RESUME).filter((hat) => !run.tally.exhausted.includes(hat));
  const takers = able.length > 0 ? able : [COORDINATOR];
  publish(kernel, memorial, { topic: RESUME, payload: whyStalled(run), takers }, 'kernel');
}

function conclude(kernel: Handle, memorial: Memorial, run: Run): void {
  const { reason, text } = run.ending as NonNullable<Run['ending']>;
  if (reason === 'cancelled') kernel.finish(memorial, { status: 'cancelled', reply: inEnglish(text) });
  else if (reason !== 'completed') kernel.finish(memorial, { status: 'failed', issues: [text] });
  else if (memorial.open.length === 0)
    kernel.finish(memorial, { reply: inEnglish(text), issues: issuesOf(memorial, run) });
}

/** The emperor's answer is not kept waiting. */
function cooldownLeft(run: Run, now: number): number {
  const { protocol, queue, settledAt } = run;
  if (protocol.cooldownSeconds === 0 || settledAt === undefined) return 0;
  const answered = queue.some(({ publications }) =>
    publications.some((position) => publicationOf(run, position).topic === HUMAN.response),
  );
  return answered ? 0 : settledAt + protocol.cooldownSeconds * 1000 - now;
}

/** Takes the run one step on, from its folded state alone. Returns the milliseconds until the clock calls for another. */
export function drive(kernel: Handle, memorial: Memorial): number {
  const run = runOf(memorial);
  const now = Date.now();
  if (run.opening !== undefined)
    publish(kernel, memorial, { topic: run.protocol.start, payload: run.opening }, 'kernel');
  const nextDeadline = enforceDeadlines(kernel, memorial, now);
  cutRetriesShort(kernel, memorial);
  settle(kernel, memorial);
  if (run.ending) {
    conclude(kernel, memorial, run);
    return nextDeadline;
  }
  if (run.queue.length === 0 && run.active.length === 0 && !run.resting) resume(kernel, memorial, run);
  const cooldown = cooldownLeft(run, now);
  if (cooldown > 0) return Math.min(cooldown, nextDeadline);
  wakeHats(kernel, memorial, run);
  return nextDeadline;
}
