import type { CourtEvent, EventOf, EventType } from '../events/index.ts';
import {
  type Assignment,
  assignmentOf,
  type Call,
  type InputStep,
  type Memorial,
  type NoteStep,
  openCallsOf,
  ownerOf,
  type Remark,
} from '../memorial.ts';
import { nextState, type Signal } from '../statechart.ts';
import { addUsage, noUsage, type Usage } from '../usage.ts';

/** Each reducer changes the memorial in place, from the event alone. */
export type Reducers = { [Type in EventType]?: (memorial: Memorial, event: EventOf<Type>) => void };

type Stamp = Pick<CourtEvent, 'id' | 'at'>;

export const SPENDING_SLOT_MS = 15 * 60_000;

export function signal(assignment: Assignment, sent: Signal, event: Stamp): void {
  const state = nextState(assignment.state, sent);
  if (state === assignment.state) return;
  assignment.state = state;
  assignment.since = event.at;
}

/** Moves an assignment that is not thinking to the state of its most urgent open call. */
export function followCalls(memorial: Memorial, assignment: Assignment, event: Stamp): void {
  const statuses = openCallsOf(memorial, assignment).map((call) => call.status);
  if (statuses.includes('needs_approval') || statuses.includes('asking')) signal(assignment, 'ask', event);
  else if (statuses.includes('running')) signal(assignment, 'act', event);
  else signal(assignment, assignment.waitingFor.length > 0 ? 'wait' : 'rest', event);
}

export function finishCall(
  memorial: Memorial,
  call: Call,
  outcome: Call['outcome'],
  output: string,
  event: Stamp,
): void {
  const owner = ownerOf(memorial, call.id);
  call.status = 'finished';
  call.outcome = outcome;
  call.output = output;
  call.endedAt = event.at;
  owner.openCalls = owner.openCalls.filter((id) => id !== call.id);
  owner.lastEvent = event.id;
  followCalls(memorial, owner, event);
}

export function addInput(
  assignment: Assignment,
  from: InputStep['from'],
  text: string,
  event: Stamp,
  { parts, key }: Pick<InputStep, 'parts' | 'key'> = {},
): void {
  assignment.steps.push({ kind: 'input', event: event.id, at: event.at, from, text, parts, key });
  assignment.unread = true;
  assignment.lastEvent = event.id;
}

/** A follow-up as a model reads it. */
export function withAttachments({ text, attachments }: EventOf<'edict_followed_up'>['payload']): string {
  return attachments?.length ? `${text}\n\nAttached files:\n${attachments.join('\n')}` : text;
}

export function addNote(assignment: Assignment, event: Stamp, note: Omit<NoteStep, 'kind' | 'event' | 'at'>): void {
  assignment.steps.push({ kind: 'note', event: event.id, at: event.at, ...note });
}

export function addRemark(memorial: Memorial, event: Stamp, remark: Omit<Remark, 'event' | 'at'>): void {
  const { kind, from, to, assignment, text, attachments } = remark;
  memorial.conversation.push({ event: event.id, at: event.at, kind, from, to, assignment, text, attachments });
}

export const spendingSlot = (at: number, official: string): string =>
  `${Math.floor(at / SPENDING_SLOT_MS)} ${official}`;

export function spend(memorial: Memorial, assignment: Assignment, part: Partial<Usage>, at: number): void {
  const slot = spendingSlot(at, assignment.official);
  memorial.spending[slot] ??= noUsage();
  addUsage(memorial.spending[slot], part);
  addUsage(memorial.usage, part);
  addUsage(assignment.usage, part);
}

/** Puts an assignment among the open ones, and its parent to wait for it. */
export function enlist(memorial: Memorial, assignment: Assignment, event: Stamp): void {
  memorial.open.push(assignment.id);
  if (!assignment.parent) return;
  const parent = assignmentOf(memorial, assignment.parent);
  reopen(memorial, parent, event);
  parent.waitingFor.push(assignment.id);
  if (parent.state !== 'THINKING') followCalls(memorial, parent, event);
}

/** Opens a finished assignment again, with its context, and those above it. */
export function reopen(memorial: Memorial, assignment: Assignment, event: Stamp): void {
  if (!assignment.outcome) return;
  if (assignment.state === 'ERROR') signal(assignment, 'retry', event);
  assignment.outcome = undefined;
  assignment.error = undefined;
  assignment.endedAt = undefined;
  assignment.failures = 0;
  assignment.lastEvent = event.id;
  enlist(memorial, assignment, event);
}
