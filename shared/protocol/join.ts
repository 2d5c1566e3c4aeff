import type { Hat } from '../events/protocol.ts';
import { activationOf, publicationOf, type Run } from './run.ts';
import { matches } from './topics.ts';

/** The activations and publications that led to a publication. */
interface Lineage {
  /** The hat that published it. */
  from: string;
  assignments: Set<string>;
  publications: Set<number>;
}

function lineageOf(run: Run, position: number): Lineage {
  const assignments = new Set<string>();
  const publications = new Set([position]);
  for (const reached of publications) {
    const { assignment } = publicationOf(run, reached);
    if (assignment === undefined) continue;
    assignments.add(assignment);
    for (const cause of activationOf(run, assignment).publications) publications.add(cause);
  }
  return { from: publicationOf(run, position).from, assignments, publications };
}

/** The latest activation that all of them come from. */
function forkOf(run: Run, lineages: Lineage[]): string | undefined {
  return Object.keys(run.activations).findLast((id) => lineages.every(({ assignments }) => assignments.has(id)));
}

/** True once the hat at a round's fork has handed on newer work under the same topic. */
export function isSuperseded(run: Run, fork: string | undefined): boolean {
  if (fork === undefined || activationOf(run, fork).wave !== undefined) return false;
  const { hat } = activationOf(run, fork);
  const handedOn = new Set<string>();
  return run.publications.some(({ assignment, from, topic }) => {
    if (assignment === fork) handedOn.add(topic);
    return assignment !== fork && from === hat && handedOn.has(topic);
  });
}

/**
 * A round is told by cause, not by time, since a slow hat can pass old work after new work has begun. `pass` belongs
 * to an earlier round than `other` if, after their branches parted, the branch of `other` woke again the hat at the
 * fork or a hat on the branch of `pass`.
 */
function isOvertaken(run: Run, pass: Lineage, other: Lineage): boolean {
  const fork = forkOf(run, [pass, other]);
  const branch = [...pass.assignments]
    .filter((id) => id === fork || !other.assignments.has(id))
    .map((id) => activationOf(run, id));
  return run.publications.some(({ assignment, takers, topic }, position) => {
    const onOtherBranch =
      assignment === undefined
        ? other.publications.has(position) && !pass.publications.has(position)
        : other.assignments.has(assignment) && !pass.assignments.has(assignment);
    if (!onOtherBranch) return false;
    return branch.some(({ hat, publications }) => {
      if (!takers.includes(hat) || publications.some((taken) => taken >= position)) return false;
      // One hat may give both passes, each when asked by a topic of its own.
      const givesBoth = hat === pass.from && hat === other.from;
      return !givesBoth || publications.some((taken) => publicationOf(run, taken).topic === topic);
    });
  });
}

/** The topics of one activation go out together, and so do the results of one wave. */
function wentOutTogether(run: Run, ...positions: [number, number]): boolean {
  const [one, other] = positions.map((position) => run.activations[publicationOf(run, position).assignment ?? '']);
  if (!one || !other) return false;
  return one === other || (one.wave !== undefined && one.wave === other.wave && one.hat === other.hat);
}

/** Adds a publication to the hat's join, and queues the round once every topic of it is there. */
export function arrive(run: Run, hat: Hat, position: number): void {
  const whole = run.queue.findLast((summons) => summons.hat === hat.id && summons.join)?.publications;
  if (whole && wentOutTogether(run, whole.at(-1) as number, position)) {
    whole.push(position);
    return;
  }
  // More of the same changes nothing about the round, and weighing a whole wave anew for each result is slow.
  const last = run.arrivals.findLast((arrival) => arrival.hat === hat.id)?.publication;
  const isSameTopic = last !== undefined && publicationOf(run, last).topic === publicationOf(run, position).topic;
  if (isSameTopic && wentOutTogether(run, last, position)) {
    run.arrivals.push({ hat: hat.id, publication: position });
    return;
  }
  const newcomer = lineageOf(run, position);
  const kept = run.arrivals
    .filter((arrival) => arrival.hat === hat.id)
    .map(({ publication }) => ({ publication, lineage: lineageOf(run, publication) }))
    .filter(({ lineage }) => !isOvertaken(run, lineage, newcomer));
  const round = kept.map(({ publication }) => publication);
  if (!kept.some(({ lineage }) => isOvertaken(run, newcomer, lineage))) round.push(position);

  run.arrivals = run.arrivals.filter((arrival) => arrival.hat !== hat.id);
  if (missingFrom(run, hat, round).length === 0) {
    const fork = forkOf(
      run,
      round.map((publication) => lineageOf(run, publication)),
    );
    if (!isSuperseded(run, fork)) run.queue.push({ hat: hat.id, publications: round, join: { fork } });
  } else run.arrivals.push(...round.map((publication) => ({ hat: hat.id, publication })));
}

function missingFrom(run: Run, hat: Hat, round: number[]): string[] {
  return hat.triggersAll.filter((pattern) => !round.some((at) => matches(pattern, publicationOf(run, at).topic)));
}

/** The topics that a join still waits for, once its first has arrived. */
export function awaitedBy(run: Run, hat: Hat): string[] {
  const round = run.arrivals.filter((arrival) => arrival.hat === hat.id).map(({ publication }) => publication);
  return round.length > 0 ? missingFrom(run, hat, round) : [];
}
