import type { Protocol } from '../../../shared/events/protocol.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { END, type Link, START } from '../../../shared/protocol/graph.ts';
import { awaitedBy } from '../../../shared/protocol/join.ts';
import type { Publication, Run } from '../../../shared/protocol/run.ts';
import { COORDINATOR, hatOf, RESUME } from '../../../shared/protocol/topics.ts';
import { shipped } from '../../i18n/shipped.ts';
import { officialName } from '../../i18n/words.ts';
import { t } from './words.ts';

export interface Light {
  state?: 'working' | 'asking' | 'queued' | 'failed';
  activations: number;
  /** What a join still lacks. */
  awaited: string[];
}

export function nameOf(protocol: Protocol, id: string): string {
  if (id === START || id === END) return t(id === START ? 'start' : 'end');
  if (id === COORDINATOR) return t('coordinator');
  const hat = hatOf(protocol, id);
  return hat ? shipped(hat.name) : officialName(id);
}

export function progressOf({ resting, tally, protocol }: Run): string {
  return resting ? t('resting') : t('iteration', { n: tally.iterations, most: protocol.maxIterations });
}

export function lightOf(memorial: Memorial, run: Run, id: string): Light {
  const worn = Object.keys(run.activations).flatMap(
    (key) => (run.activations[key]?.hat === id && memorial.assignments[key]) || [],
  );
  const open = worn.filter(({ outcome }) => !outcome);
  const hat = hatOf(run.protocol, id);
  const awaited = hat && !run.ending ? awaitedBy(run, hat) : [];
  const isQueued = awaited.length > 0 || (!run.ending && run.queue.some((summons) => summons.hat === id));
  const states = [
    open.some(({ state }) => state === 'WAITING_FOR_HUMAN') && 'asking',
    open.length > 0 && (memorial.status === 'in_progress' ? 'working' : 'queued'),
    isQueued && 'queued',
    worn.at(-1)?.outcome === 'failed' && 'failed',
  ] as const;
  return { state: states.find(Boolean) || undefined, activations: worn.length, awaited };
}

function waysOf({ protocol }: Run, { from, topic, takers, assignment }: Publication): Link[] {
  const ends = topic === protocol.promise || topic === protocol.cancellation;
  if (topic === RESUME && assignment === undefined && topic !== protocol.start) return [];
  return (ends ? [END] : takers).map((to) => ({ from: assignment === undefined ? START : from, to, topic }));
}

/** The ways that topics have gone, once each. */
export function takenWays(run: Run): Link[] {
  const ways = run.publications.flatMap((publication) => waysOf(run, publication));
  return [...new Map(ways.map((way) => [JSON.stringify(way), way])).values()];
}

/** The ways that led to the hats now at work. */
export function liveWays(memorial: Memorial, run: Run): Link[] {
  return memorial.open.flatMap((id) => {
    const { hat, publications = [] } = run.activations[id] ?? {};
    const wakers = publications.flatMap((position) => run.publications[position] ?? []);
    return wakers.flatMap((waker) => waysOf(run, waker)).filter(({ to }) => to === hat);
  });
}
