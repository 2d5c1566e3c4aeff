import type { Hat, Protocol } from '../events/protocol.ts';

/** Stands for a hat's id where the chancellor takes what no hat takes. No hat's id may start with `@`. */
export const COORDINATOR = '@coordinator';

export const RESUME = 'task.resume';
export const WORKER_FAILED = 'wave.worker.failed';
export const HUMAN = {
  interact: 'human.interact',
  response: 'human.response',
  timeout: 'human.timeout',
  guidance: 'human.guidance',
  ack: 'human.guidance.ack',
} as const;

export const MAX_TOPIC_LENGTH = 200;

/** A bare `*` matches every topic; any other `*` stands for exactly one segment. */
export function matches(pattern: string, topic: string): boolean {
  if (pattern === '*' || pattern === topic) return true;
  if (!pattern.includes('*')) return false;
  const wanted = pattern.split('.');
  const found = topic.split('.');
  return wanted.length === found.length && wanted.every((part, index) => part === '*' || part === found[index]);
}

export function matchesAny(patterns: readonly string[], topic: string): boolean {
  return patterns.some((pattern) => matches(pattern, topic));
}

export function isPattern(topic: string): boolean {
  return topic.split('.').includes('*');
}

export function hatOf(protocol: Protocol, id: string): Hat | undefined {
  return protocol.hats.find((hat) => hat.id === id);
}

/** The hats that ask for the topic by name or by a pattern other than a bare `*`. */
export function subscribersOf(protocol: Protocol, topic: string): string[] {
  // The court nudges a stalled run with this topic; a hat on `task.*` did not ask for that.
  const asksFor = (pattern: string): boolean =>
    topic === RESUME ? pattern === topic : pattern !== '*' && matches(pattern, topic);
  return protocol.hats.filter((hat) => hat.triggers.some(asksFor) || hat.triggersAll.some(asksFor)).map(({ id }) => id);
}

/** Its subscribers; failing those, the hats on a bare `*`; failing those, the coordinator. */
export function takersOf(protocol: Protocol, topic: string): string[] {
  const subscribers = subscribersOf(protocol, topic);
  if (subscribers.length > 0) return subscribers;
  const catchAll = topic === RESUME ? [] : protocol.hats.filter((hat) => hat.triggers.includes('*'));
  return catchAll.length > 0 ? catchAll.map(({ id }) => id) : [COORDINATOR];
}

/** True if several payloads under the topic are worked on as a wave. */
export function hasWorkers(protocol: Protocol, topic: string): boolean {
  return takersOf(protocol, topic).some((id) => (hatOf(protocol, id)?.concurrency ?? 1) > 1);
}

function declaredBy(hat: Hat): string[] {
  return [...new Set([...hat.publishes, ...(hat.defaultPublishes ? [hat.defaultPublishes] : [])])];
}

export function isUnlisted(protocol: Protocol, topic: string): boolean {
  return !protocol.hats.some((hat) => matchesAny(declaredBy(hat), topic));
}

/** What the hat is meant to publish: its own topics, and a promise that its instructions name and no hat lists. */
export function topicsOf(protocol: Protocol, hat: Hat): string[] {
  const promises = [protocol.promise, protocol.cancellation ?? []]
    .flat()
    .filter((promise) => hat.instructions.includes(promise) && isUnlisted(protocol, promise));
  return [...declaredBy(hat), ...promises];
}

/** What stands in for a topic that a gate turned away. */
export function blockedTopic(topic: string): string {
  if (topic === 'verify.passed') return 'verify.failed';
  return `${topic.includes('.') ? topic.split('.')[0] : 'gate'}.blocked`;
}

const REPORTS_FAILURE = /^human\.|(^|[._])(blocked|failed|rejected|error|abandoned|vetoed)$/i;

export const isRejection = (topic: string): boolean => /(^|[._])(rejected|vetoed)$/i.test(topic);

/** The commands that must succeed before the topic is accepted. The coordinator cannot go round a hat's gate. */
export function gatesOn(protocol: Protocol, hatId: string, topic: string): string[] {
  const gates = protocol.gates.filter((gate) => {
    const owner = gate.hat === undefined ? undefined : hatOf(protocol, gate.hat);
    if (owner && owner.id !== hatId && !(hatId === COORDINATOR && matchesAny(declaredBy(owner), topic))) return false;
    if (gate.topics) return matchesAny(gate.topics, topic);
    return topic !== protocol.cancellation && !REPORTS_FAILURE.test(topic);
  });
  return [...new Set(gates.map(({ command }) => command))];
}
