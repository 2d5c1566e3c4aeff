import type { RequestedCall } from '../events/core.ts';
import type { EventOf } from '../events/index.ts';
import type { Assignment, Call, TurnStep } from '../memorial.ts';
import { noUsage } from '../usage.ts';

// Every field is there from the start, even if undefined: records of one shape are several times faster in V8.

export function newAssignment(
  { id, at, payload }: EventOf<'assignment_opened'>,
  brief: string,
  depth: number,
): Assignment {
  return {
    id: payload.assignment,
    official: payload.official,
    brief,
    parent: payload.parent,
    call: payload.call,
    handedBy: payload.handedBy,
    purpose: payload.purpose,
    title: payload.title,
    criteria: payload.criteria,
    check: payload.check,
    depth,
    state: 'IDLE',
    since: at,
    openedAt: at,
    lastEvent: id,
    steps: [],
    turn: undefined,
    unread: true,
    openCalls: [],
    waitingFor: [],
    orders: {},
    failures: 0,
    retryAt: undefined,
    compaction: undefined,
    partsFrom: undefined,
    seen: {},
    usage: noUsage(),
    answer: '',
    stated: undefined,
    doubts: undefined,
    sentBack: undefined,
    plan: undefined,
    reviewed: undefined,
    successor: undefined,
    outcome: undefined,
    error: undefined,
    endedAt: undefined,
  };
}

export function newTurn({ id, at, payload }: EventOf<'model_started'>): TurnStep {
  return {
    kind: 'turn',
    event: id,
    at,
    status: 'running',
    model: payload.model,
    compacting: payload.compacting,
    text: '',
    thinking: undefined,
    carry: undefined,
    calls: [],
    usage: undefined,
    error: undefined,
    endedAt: undefined,
  };
}

export function newCall(id: string, { ref, name, args, carry }: RequestedCall, lastEvent: string): Call {
  return {
    id,
    ref,
    name,
    args,
    carry,
    status: 'new',
    lastEvent,
    risk: undefined,
    changing: undefined,
    approval: undefined,
    editedArgs: undefined,
    drafted: undefined,
    question: undefined,
    child: undefined,
    startedAt: undefined,
    deadline: undefined,
    endedAt: undefined,
    outcome: undefined,
    output: undefined,
    parts: undefined,
  };
}
