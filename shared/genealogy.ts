import type { Shape } from './answers/index.ts';
import type { CourtEvent } from './events/index.ts';
import { inEnglish, type Sentence } from './facts/index.ts';
import { oneLine } from './summary.ts';

/** The fields that say what an event is about, in the order they are shown. */
const TELLING = [
  'official',
  'tool',
  'name',
  'model',
  'tier',
  'rule',
  'action',
  'topic',
  'decision',
  'outcome',
  'status',
  'path',
  'brief',
  'question',
  'answer',
  'text',
  'feedback',
  'message',
  'reason',
  'output',
  'issues',
];

/** One line about any event, made of its own words. */
export function gistOf(event: CourtEvent): string {
  if (event.type === 'protocol_started') return event.payload.protocol.name;
  if (event.type === 'topic_published') {
    const { topic, takers, payload } = event.payload;
    return `${topic}${takers.length > 0 ? ` -> ${takers.join(', ')}` : ''}  ${oneLine(payload)}`.trimEnd();
  }
  const fields = event.payload as Record<string, Sentence | Sentence[] | undefined>;
  const calls = event.type === 'model_finished' ? (event.payload.calls ?? []).map(({ name }) => `${name}()`) : [];
  const told = TELLING.flatMap((name) => fields[name] ?? [])
    .map(inEnglish)
    .filter(Boolean);
  return oneLine([...calls, ...told.map((value) => oneLine(value))].join(' · '));
}

export type Ancestor = Shape<'Ancestor'>;

/** The event and its causes, oldest first. Empty if there is no such event. */
export function ancestryOf(id: string, find: (id: string) => CourtEvent | undefined): Ancestor[] {
  const line: Ancestor[] = [];
  for (let event = find(id); event; event = event.parent === null ? undefined : find(event.parent)) {
    const { payload: _payload, ...stamp } = event;
    line.push({ ...stamp, gist: gistOf(event) });
  }
  return line.reverse();
}
