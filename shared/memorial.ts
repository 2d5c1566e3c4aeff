import type { Shape } from './answers/index.ts';
import type { CallUsage, ModelErrorKind, Opening, Part, Preview, RequestedCall, Risk, Status } from './events/core.ts';
import type { Sentence } from './facts/index.ts';
import type { ProtocolState } from './fold/protocol.ts';
import type { ReviewState } from './fold/review.ts';
import type { VaultState } from './fold/vault.ts';
import type { State } from './statechart.ts';
import type { Usage } from './usage.ts';

export type Stage = Shape<'Stage'>;

export interface Approval {
  id: string;
  at: number;
  risk: Risk;
  reason: Sentence;
  preview?: Preview;
  decision?: 'approve' | 'reject';
  /** The reason that the emperor gave with the decision. */
  comment?: string;
  binds?: string;
}

export interface Call extends RequestedCall {
  id: string;
  status: 'new' | 'needs_approval' | 'approved' | 'running' | 'delegated' | 'asking' | 'finished';
  lastEvent: string;
  risk?: Risk;
  changing?: boolean;
  approval?: Approval;
  /** The arguments that the emperor put in place of the model's. */
  editedArgs?: unknown;
  onDraft?: { reachesOut?: boolean };
  /** The result of a call that has run on a draft, whether it was `approved` to run, and what came of applying it. */
  drafted?: {
    output: string;
    failed?: boolean;
    draft?: string;
    approved?: boolean;
    applied?: { note: string; whole: boolean };
  };
  question?: { id: string; at: number; text: string; options?: string[] };
  /** The assignment that this call opened. */
  child?: string;
  startedAt?: number;
  deadline?: number;
  endedAt?: number;
  outcome?: 'ok' | 'error' | 'rejected' | 'unknown';
  output?: string;
  parts?: Part[];
}

interface StepBase {
  /** The id of the event that began the step. */
  event: string;
  at: number;
}

/** Text put before the model. */
export interface InputStep extends StepBase {
  kind: 'input';
  from: 'brief' | 'emperor' | 'report' | 'context' | 'nudge' | 'rework';
  /** Names what was told. */
  key?: string;
  text: string;
  parts?: Part[];
}

/** One model call. Its tool calls and their results live in it, so they stay or go together. */
export interface TurnStep extends StepBase {
  kind: 'turn';
  status: 'running' | 'done' | 'failed';
  model: string;
  /** The call summarises earlier steps, and `text` is that summary. */
  compacting?: boolean;
  text: string;
  thinking?: string;
  carry?: unknown;
  calls: Call[];
  usage?: CallUsage;
  error?: { kind: ModelErrorKind; message: Sentence };
  endedAt?: number;
}

/** A call that the court made, such as a check. */
export interface OrderStep extends StepBase {
  kind: 'order';
  calls: [Call];
}

/** Shown in the decision tree and never to the model: memories recalled, a verdict, a topic published. */
export interface NoteStep extends StepBase {
  kind: 'note';
  topic: string;
  tone?: 'good' | 'bad';
  text: Sentence;
  /** Addresses within the page. */
  links?: { label: string; href: string }[];
}

export type Step = InputStep | TurnStep | OrderStep | NoteStep;

export interface Assignment extends Opening {
  id: string;
  brief: string;
  depth: number;
  state: State;
  /** When the state last changed. */
  since: number;
  openedAt: number;
  lastEvent: string;
  steps: Step[];
  /** The index of the latest turn. */
  turn?: number;
  /** There is something that the model has not yet seen. */
  unread: boolean;
  /** Ids of the calls without a result, in order. */
  openCalls: string[];
  /** Ids of the unfinished assignments that this one waits for. */
  waitingFor: string[];
  /** Ids of the calls that the court ordered, by key. */
  orders: Record<string, string>;
  /** Model calls that failed in a row, and when the next may start. */
  failures: number;
  retryAt?: number;
  /** What stands in the context for the steps before `keepFrom`. */
  compaction?: { summary: string; keepFrom: number };
  /** The model no longer gets the parts of the steps before this one. */
  partsFrom?: number;
  seen: Record<string, string>;
  usage: Usage;
  answer: string;
  /** Absent while the assignment is open. */
  outcome?: 'done' | 'failed' | 'stopped';
  error?: Sentence;
  endedAt?: number;
}

export type Remark = Shape<'Remark'>;
export type FileChange = Shape<'FileChange'>;

/** The fields that the API promises, and those that only the court and its page rely on. */
export interface Memorial extends Shape<'Memorial'> {
  firstEvent: string;
  /** In order of opening. */
  assignments: Record<string, Assignment>;
  assignmentCount: number;
  /** Ids of the unfinished assignments. */
  open: string[];
  /** The assignment that took the edict. A protocol has none. */
  root?: string;
  /** How it had ended, while it is open again for late changes alone. */
  endedAs?: Status;
  /** The usage from which the present budget counts. */
  budgetFrom: Usage;
  /** Usage by quarter of an hour since the epoch, which fits every time zone's days, and official: `1987200 rites`. */
  spending: Record<string, Usage>;
  review?: ReviewState;
  protocol?: ProtocolState;
  vault?: VaultState;
}

/** The `purpose` of an assignment that only takes late changes through the door, such as a server's. */
export const LATE = 'late';

export function isLive(status: Status): boolean {
  return status === 'pending' || status === 'in_progress' || status === 'paused';
}

export function assignmentOf(memorial: Memorial, id: string): Assignment {
  const assignment = memorial.assignments[id];
  if (!assignment) throw new Error(`Memorial ${memorial.id} has no assignment ${id}`);
  return assignment;
}

export function ownerOf(memorial: Memorial, callId: string): Assignment {
  return assignmentOf(memorial, callId.slice(0, callId.indexOf('.')));
}

export function callOf(memorial: Memorial, id: string): Call {
  // Not `split`: this runs for every open call after every event.
  const last = id.lastIndexOf('.');
  const step = ownerOf(memorial, id).steps[Number(id.slice(id.indexOf('.') + 1, last))];
  const call = step && 'calls' in step ? step.calls[Number(id.slice(last + 1))] : undefined;
  if (!call) throw new Error(`Memorial ${memorial.id} has no call ${id}`);
  return call;
}

export function openCallsOf(memorial: Memorial, assignment: Assignment): Call[] {
  return assignment.openCalls.map((id) => callOf(memorial, id));
}

export function latestTurn(assignment: Assignment): TurnStep | undefined {
  return assignment.turn === undefined ? undefined : (assignment.steps[assignment.turn] as TurnStep);
}

/** For the remark of a failure, how the last model call of its assignment failed. */
export function faultOf({ assignments }: Pick<Memorial, 'assignments'>, remark: Remark): ModelErrorKind | undefined {
  const assignment = remark.kind === 'failure' ? assignments[remark.assignment ?? ''] : undefined;
  return assignment && latestTurn(assignment)?.error?.kind;
}

/** The assignment and those above it, nearest first. */
export function chainOf(memorial: Memorial, assignment: Assignment): Assignment[] {
  return assignment.parent
    ? [assignment, ...chainOf(memorial, assignmentOf(memorial, assignment.parent))]
    : [assignment];
}

/** The arguments that run: the emperor's edit, or else the model's. */
export function argsOf(call: Call): unknown {
  return call.editedArgs ?? call.args;
}
