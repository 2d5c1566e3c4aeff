import type { Protocol } from '../events/protocol.ts';
import { COORDINATOR, HUMAN, isPattern, matches, takersOf, topicsOf } from './topics.ts';

export const START = '@start';
export const END = '@end';

/** From `START` or a hat, to a hat, the coordinator or `END`. */
export interface Link {
  from: string;
  to: string;
  topic: string;
}

function destinationsOf(protocol: Protocol, topic: string): string[] {
  if (topic === protocol.promise || topic === protocol.cancellation) return [END];
  if (topic === HUMAN.interact) return takersOf(protocol, HUMAN.response);
  if (!isPattern(topic)) return takersOf(protocol, topic);
  const wanted = [protocol.promise, ...protocol.hats.flatMap((hat) => [...hat.triggers, ...hat.triggersAll])];
  const reached = wanted
    .filter((other) => !isPattern(other) && matches(topic, other))
    .flatMap((other) => destinationsOf(protocol, other));
  const all = [...new Set([...reached, ...takersOf(protocol, topic)])];
  return all.length > 1 ? all.filter((id) => id !== COORDINATOR) : all;
}

/** Every way that a topic can travel. */
export function linksOf(protocol: Protocol): Link[] {
  const known = new Map<string, string[]>();
  const links = takersOf(protocol, protocol.start).map((to) => ({ from: START, to, topic: protocol.start }));
  for (const hat of protocol.hats) {
    for (const topic of topicsOf(protocol, hat)) {
      const destinations = known.get(topic) ?? destinationsOf(protocol, topic);
      known.set(topic, destinations);
      for (const to of destinations) links.push({ from: hat.id, to, topic });
    }
  }
  return links;
}
