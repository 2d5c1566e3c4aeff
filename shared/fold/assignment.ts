import type { CallUsage } from '../events/core.ts';
import type { EventOf } from '../events/index.ts';
import { fact, inEnglish } from '../facts/index.ts';
import {
  type Assignment,
  assignmentOf,
  callOf,
  LATE,
  latestTurn,
  type Memorial,
  ownerOf,
  type TurnStep,
} from '../memorial.ts';
import { reportOf } from '../report.ts';
import { usageOfCall } from '../usage.ts';
import { isWithheld } from '../withheld.ts';
import { revive } from './edict.ts';
import { newAssignment, newCall, newTurn } from './records.ts';
import { addInput, addRemark, enlist, finishCall, followCalls, type Reducers, reopen, signal, spend } from './steps.ts';

type TurnEnd = EventOf<'model_finished' | 'model_failed' | 'context_compacted'>;

const RETOLD = ['reply', 'question', 'report', 'failure', 'notice'];

function endTurn(memorial: Memorial, event: TurnEnd, usage?: CallUsage): [Assignment, TurnStep] {
  const assignment = assignmentOf(memorial, event.payload.assignment);
  const turn = latestTurn(assignment);
  if (turn?.status !== 'running') throw new Error(`Illegal transition: ${event.type} while ${assignment.state}`);
  turn.status = usage ? 'done' : 'failed';
  turn.usage = usage;
  turn.endedAt = event.at;
  assignment.lastEvent = event.id;
  signal(assignment, 'rest', event);
  followCalls(memorial, assignment, event);
  // A call that a stop cut off is closed at the next start, which may be days later.
  const ms = 'kind' in event.payload && event.payload.kind === 'interrupted' ? 0 : event.at - turn.at;
  // A call counts from its start, so that parallel ones cannot overrun the budget. One that failed is taken back.
  spend(memorial, assignment, usage ? usageOfCall(usage, ms) : { modelCalls: -1, ms }, turn.at);
  return [assignment, turn];
}

function reportTo(
  memorial: Memorial,
  parent: Assignment,
  child: Assignment,
  event: EventOf<'assignment_finished'>,
): void {
  parent.waitingFor = parent.waitingFor.filter((id) => id !== child.id);
  const done = child.outcome === 'done';
  const report = reportOf(memorial, child);
  const call = child.call ? callOf(memorial, child.call) : undefined;
  if (call?.status === 'delegated') {
    finishCall(memorial, call, done ? 'ok' : 'error', report, event);
    return;
  }
  // The call was answered before this assignment was tried again.
  if (call) addInput(parent, 'report', `${child.official} has worked on "${child.brief}" again:\n${report}`, event);
  if (parent.state !== 'THINKING') followCalls(memorial, parent, event);
}

/** The assignment takes the edict, with whatever has passed between the emperor and the court so far. */
function takeEdict(memorial: Memorial, assignment: Assignment, event: EventOf<'assignment_opened'>): void {
  memorial.root = assignment.id;
  const { attachments = [] } = memorial.edict;
  if (attachments.length > 0) addInput(assignment, 'context', `Attached files:\n${attachments.join('\n')}`, event);
  for (const { kind, from, text, event: said } of memorial.conversation.slice(1)) {
    if (from === 'emperor') addInput(assignment, 'emperor', inEnglish(text), event);
    else if (RETOLD.includes(kind))
      addInput(
        assignment,
        'context',
        `(${kind} from ${from})\n${isWithheld(memorial, said) ? '[Left out.]' : inEnglish(text)}`,
        event,
      );
  }
  if (!assignment.handedBy) return;
  const giver = ownerOf(memorial, assignment.handedBy);
  giver.successor = assignment.id;
  finishCall(memorial, callOf(memorial, assignment.handedBy), 'ok', `${assignment.official} has the edict.`, event);
  memorial.stage = 'dispatched';
  const { official: to, id } = assignment;
  addRemark(memorial, event, { kind: 'handover', from: giver.official, to, assignment: id, text: '' });
}

export const assignmentReducers: Reducers = {
  assignment_opened(memorial, event) {
    const opening = event.payload;
    const id = opening.assignment;
    const parent = opening.parent ? assignmentOf(memorial, opening.parent) : undefined;
    const assignment = newAssignment(event, opening.brief ?? memorial.edict.text, parent ? parent.depth + 1 : 0);
    addInput(assignment, 'brief', assignment.brief, event);
    memorial.assignments[id] = assignment;
    // A fork can leave some out.
    memorial.assignmentCount = Math.max(memorial.assignmentCount + 1, Number(id.slice(1)) || 0);
    if (opening.call) {
      const call = callOf(memorial, opening.call);
      call.status = 'delegated';
      call.child = id;
      call.startedAt = event.at;
    }
    enlist(memorial, assignment, event);
    if (opening.purpose === LATE) {
      const text = fact('leftChanges', { command: assignment.brief });
      addRemark(memorial, event, { kind: 'notice', from: 'kernel', assignment: id, text });
      return;
    }
    if (opening.brief === undefined) {
      takeEdict(memorial, assignment, event);
      return;
    }
    memorial.stage = 'dispatched';
    const from = parent?.official ?? 'kernel';
    addRemark(memorial, event, { kind: 'delegation', from, to: opening.official, assignment: id, text: opening.brief });
  },

  message_delivered(memorial, event) {
    const { kind, text } = event.payload;
    const assignment = assignmentOf(memorial, event.payload.assignment);
    addInput(assignment, kind, inEnglish(text), event, event.payload);
    if (kind !== 'rework') return;
    assignment.sentBack = [...(assignment.sentBack ?? []), assignment.answer];
    addRemark(memorial, event, { kind, from: event.source, to: assignment.official, assignment: assignment.id, text });
  },

  assignment_finished(memorial, event) {
    const { outcome, text } = event.payload;
    const assignment = assignmentOf(memorial, event.payload.assignment);
    assignment.outcome = outcome;
    assignment.endedAt = event.at;
    assignment.retryAt = undefined;
    assignment.lastEvent = event.id;
    if (outcome === 'done') assignment.answer = inEnglish(text ?? assignment.answer);
    else assignment.error = text;
    signal(assignment, outcome === 'failed' ? 'fail' : 'rest', event);
    memorial.open = memorial.open.filter((id) => id !== assignment.id);

    if (assignment.purpose === LATE) return;
    const parent = assignment.parent ? assignmentOf(memorial, assignment.parent) : undefined;
    if (parent) reportTo(memorial, parent, assignment, event);
    if (typeof text === 'object' && text.code === 'stoppedByEmperor')
      addRemark(memorial, event, { kind: 'stop', from: assignment.official, assignment: assignment.id, text });
    if (outcome === 'stopped' || assignment.successor || (outcome === 'done' && assignment.id === memorial.root))
      return;
    addRemark(memorial, event, {
      kind: outcome === 'done' ? 'report' : 'failure',
      from: assignment.official,
      to: parent?.official,
      assignment: assignment.id,
      text: assignment.error ?? assignment.answer,
    });
  },

  assignment_retried(memorial, event) {
    const assignment = assignmentOf(memorial, event.payload.assignment);
    revive(memorial);
    reopen(memorial, assignment, event);
    if (!assignment.unread) addInput(assignment, 'nudge', 'The emperor asks you to try again.', event);
  },

  model_started(memorial, event) {
    const assignment = assignmentOf(memorial, event.payload.assignment);
    signal(assignment, 'think', event);
    assignment.turn = assignment.steps.length;
    assignment.steps.push(newTurn(event));
    assignment.unread = event.payload.compacting === true;
    assignment.retryAt = undefined;
    assignment.lastEvent = event.id;
    spend(memorial, assignment, { modelCalls: 1 }, event.at);
  },

  model_finished(memorial, event) {
    const { text, thinking, carry, calls = [], usage } = event.payload;
    const [assignment, turn] = endTurn(memorial, event, usage);
    turn.text = text;
    turn.thinking = thinking;
    turn.carry = carry;
    turn.calls = calls.map((call, position) =>
      newCall(`${assignment.id}.${assignment.turn}.${position}`, call, event.id),
    );
    for (const call of turn.calls) assignment.openCalls.push(call.id);
    assignment.failures = 0;
    if (calls.length > 0) assignment.unread = true;
    else assignment.answer = text;
  },

  model_failed(memorial, event) {
    const { kind, message, retryAt } = event.payload;
    const [assignment, turn] = endTurn(memorial, event);
    turn.error = { kind, message };
    assignment.unread = true;
    assignment.retryAt = retryAt;
    if (kind !== 'interrupted') assignment.failures += 1;
  },

  parts_dropped(memorial, { payload }) {
    assignmentOf(memorial, payload.assignment).partsFrom = payload.keepFrom;
  },

  context_compacted(memorial, event) {
    const { summary, keepFrom, usage } = event.payload;
    const [assignment, turn] = endTurn(memorial, event, usage);
    turn.text = summary;
    assignment.compaction = { summary, keepFrom };
  },
};
