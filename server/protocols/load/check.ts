import type { Hat, Protocol } from '../../../shared/events/protocol.ts';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { END, type Link, linksOf, START } from '../../../shared/protocol/graph.ts';
import {
  blockedTopic,
  COORDINATOR,
  gatesOn,
  HUMAN,
  isPattern,
  matches,
  matchesAny,
  RESUME,
  takersOf,
  topicsOf,
  WORKER_FAILED,
} from '../../../shared/protocol/topics.ts';
import type { Finding } from '../../../shared/protocol/wire.ts';
import { CHARTERS } from '../../officials/charters.ts';
import { EVIDENCE_TOPICS } from '../evidence.ts';
import type { Path } from './findings.ts';
import { MAX_HATS } from './schema.ts';
import type { Stack } from './stack.ts';

type Fault = [severity: Finding['severity'], path: Path, cause: Sentence];

const COURT_TOOLS = Object.values(CHARTERS).flatMap(({ tools }) => tools);

const overlap = (one: string, other: string): boolean => matches(one, other) || matches(other, one);

function* hatFaults(hat: Hat, protocol: Protocol, stack: Stack, officials: readonly string[]): Iterable<Fault> {
  const at = (...keys: string[]): Path => ['hats', hat.id, ...keys];
  const written = stack.hats.get(hat.id);
  if (!/^[^@\p{Cc}][^\p{Cc}]{0,99}$/u.test(hat.id) || ['emperor', 'kernel'].includes(hat.id)) {
    yield ['error', at(), fact('hatIdUnfit', { id: hat.id })];
  }
  if (!hat.name) yield ['error', at('name'), fact('hatUnnamed', { id: hat.id })];
  if (!hat.description) yield ['warning', at('description'), fact('hatUndescribed', { id: hat.id })];
  if (written?.aggregate && hat.concurrency > 1) {
    yield ['error', at('aggregate'), fact('hatCollectsAndRuns', { id: hat.id })];
  }
  if (hat.official && !officials.includes(hat.official)) {
    yield ['error', at('official'), fact('hatOfficialUnknown', { id: hat.official, ids: [...officials] })];
  }
  for (const topic of hat.triggersAll.filter((joined) => hat.triggers.includes(joined))) {
    yield ['error', at('triggers_all'), fact('triggerTwice', { topic, id: hat.id })];
  }
  if (
    matchesAny(
      [...hat.triggers, ...hat.triggersAll].filter((topic) => !isPattern(topic)),
      protocol.promise,
    )
  ) {
    yield ['warning', at('triggers'), fact('promiseWakesNobody', { topic: protocol.promise })];
  }
  for (const tool of hat.disallowedTools.filter(
    (name) => /^[a-z]+_[a-z]+$/.test(name) && !COURT_TOOLS.includes(name),
  )) {
    yield ['warning', at('disallowed_tools'), fact('barredToolUnknown', { name: tool })];
  }
  const topics = topicsOf(protocol, hat);
  const held = written?.gate?.topics?.every((gated) => topics.some((topic) => overlap(gated, topic)));
  if (written?.gate && !(held ?? topics.some((topic) => gatesOn(protocol, hat.id, topic).length > 0))) {
    yield ['error', at('gate'), fact('gateHoldsNothing', { id: hat.id })];
  }
}

/** What the court itself may publish once the hat is at work. */
function sideTopics(protocol: Protocol, hat: Hat): string[] {
  const gated = topicsOf(protocol, hat).filter(
    (topic) => EVIDENCE_TOPICS.includes(topic) || gatesOn(protocol, hat.id, topic).length > 0,
  );
  const blocked = gated.map(blockedTopic);
  return [
    ...blocked,
    ...([...blocked, ...hat.publishes].includes('build.blocked') ? ['build.task.abandoned'] : []),
    ...(hat.maxActivations ? [`${hat.id}.exhausted`] : []),
    ...(hat.concurrency > 1 ? [WORKER_FAILED] : []),
  ];
}

/** The hats that a run can get to without the coordinator's help, and what can then be published. */
function explore(protocol: Protocol, links: Link[]): { reached: Set<Hat>; topics: string[] } {
  const topics = new Set<string>();
  const awaited = new Set(protocol.hats.flatMap((hat) => [...hat.triggers, ...hat.triggersAll]));
  function add(topic: string): void {
    if (!topics.has(topic)) for (const pattern of awaited) if (overlap(pattern, topic)) awaited.delete(pattern);
    topics.add(topic);
  }
  for (const topic of [protocol.start, RESUME, HUMAN.interact, HUMAN.response, HUMAN.timeout]) add(topic);
  const reached = new Set<Hat>();
  // A run that starts with the coordinator is handed to a hat that no other hat wakes.
  const handedOver = takersOf(protocol, protocol.start).includes(COORDINATOR);
  const comes = (pattern: string): boolean => !awaited.has(pattern);
  const isEntry = (hat: Hat): boolean =>
    handedOver && hat.triggers.length > 0 && !links.some(({ from, to }) => to === hat.id && from !== hat.id);
  const wakes = (hat: Hat): boolean =>
    hat.triggers.some(comes) || (hat.triggersAll.length > 0 && hat.triggersAll.every(comes)) || isEntry(hat);
  for (let size = -1; size < reached.size; ) {
    size = reached.size;
    for (const hat of protocol.hats) {
      if (reached.has(hat) || !wakes(hat)) continue;
      reached.add(hat);
      for (const topic of [...topicsOf(protocol, hat), ...sideTopics(protocol, hat)]) add(topic);
    }
  }
  return { reached, topics: [...topics] };
}

function* flowFaults(protocol: Protocol): Iterable<Fault> {
  const links = linksOf(protocol);
  const { reached, topics } = explore(protocol, links);
  for (const hat of protocol.hats.filter((each) => !reached.has(each))) {
    const lacking = [...hat.triggers, ...hat.triggersAll].filter((wanted) => !topics.some((t) => overlap(wanted, t)));
    const why = lacking.length > 0 ? fact('topicsUnpublished', { topics: lacking }) : fact('hatUntriggered');
    yield ['warning', ['hats', hat.id], fact('hatUnreachable', { id: hat.id, cause: why })];
  }
  for (const { from, topic } of links.filter((link) => link.to === COORDINATOR && !link.topic.startsWith('human.'))) {
    const path = from === START ? ['event_loop', 'starting_event'] : ['hats', from, 'publishes'];
    yield ['warning', path, fact('topicUntaken', { topic })];
  }
  const ends = ({ from, to, topic }: Link): boolean =>
    to === END && matches(topic, protocol.promise) && [...reached].some(({ id }) => id === from);
  if (!links.some(ends)) {
    const cause = fact('promiseUnpublished', { topic: protocol.promise });
    yield ['warning', ['event_loop', 'completion_promise'], cause];
  }
  for (const topic of protocol.required.filter((required) => !matchesAny(topics, required))) {
    yield ['warning', ['event_loop', 'required_events'], fact('requiredUnpublished', { topic })];
  }
}

const MAX_TOPICS_IN_ALL = 1000;

function* faultsOf(protocol: Protocol, stack: Stack, officials: readonly string[]): Iterable<Fault> {
  const { hats, start, promise, cancellation, required } = protocol;
  const mentions = hats.flatMap((hat) => [...hat.triggers, ...hat.triggersAll, ...hat.publishes]).length;
  if (hats.length > MAX_HATS || mentions > MAX_TOPICS_IN_ALL) {
    yield ['error', ['hats'], fact('tooManyHatsOrTopics', { n: MAX_HATS, topics: MAX_TOPICS_IN_ALL })];
    return;
  }
  if (start === promise || promise === cancellation) {
    yield ['error', ['event_loop', 'completion_promise'], fact('promiseAlsoStarts', { topic: promise })];
  }
  if (required.includes(promise)) {
    yield ['error', ['event_loop', 'required_events'], fact('promiseRequiresItself', { topic: promise })];
  }
  for (const hat of hats) yield* hatFaults(hat, protocol, stack, officials);
  if (hats.length > 0) yield* flowFaults(protocol);
}

/** What only shows once the files are stacked. */
export function checkProtocol(protocol: Protocol, stack: Stack, officials: readonly string[]): Finding[] {
  return [...faultsOf(protocol, stack, officials)].map(([severity, path, cause]) => ({
    severity,
    ...stack.spot(path),
    cause,
  }));
}
