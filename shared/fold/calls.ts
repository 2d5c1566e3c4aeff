import type { CourtEvent } from '../events/index.ts';
import { fact } from '../facts/index.ts';
import { type Assignment, assignmentOf, type Call, callOf, latestTurn, type Memorial, ownerOf } from '../memorial.ts';
import { newCall } from './records.ts';
import { addRemark, finishCall, followCalls, type Reducers, spend } from './steps.ts';

function move(memorial: Memorial, id: string, status: Call['status'], event: Pick<CourtEvent, 'id' | 'at'>): Call {
  const call = callOf(memorial, id);
  if (call.status === 'finished') throw new Error(`Illegal transition: call ${id} is already finished`);
  call.status = status;
  call.lastEvent = event.id;
  followCalls(memorial, ownerOf(memorial, id), event);
  return call;
}

function hasInputSinceTurn(assignment: Assignment): boolean {
  return assignment.steps.slice(assignment.turn).some((step) => step.kind === 'input');
}

/** Only a call with a deadline was working all that time; the others wait, or were cut off by a stop. */
function spendTime(memorial: Memorial, { id, startedAt, deadline }: Call, at: number): void {
  if (startedAt !== undefined && deadline !== undefined)
    spend(memorial, ownerOf(memorial, id), { ms: Math.min(at, deadline) - startedAt }, at);
}

export const callReducers: Reducers = {
  call_ordered(memorial, event) {
    const { key, name, args } = event.payload;
    const assignment = assignmentOf(memorial, event.payload.assignment);
    const id = `${assignment.id}.${assignment.steps.length}.0`;
    const call = newCall(id, { ref: key, name, args }, event.id);
    assignment.steps.push({ kind: 'order', event: event.id, at: event.at, calls: [call] });
    assignment.orders[key] = id;
    assignment.openCalls.push(id);
  },

  approval_request(memorial, event) {
    const { risk, reason, preview, binds } = event.payload;
    const call = move(memorial, event.payload.call, 'needs_approval', event);
    call.risk = risk;
    call.approval = { id: event.id, at: event.at, risk, reason, preview, binds };
  },

  approval_decided(memorial, event) {
    const { decision, reason, args } = event.payload;
    const call = callOf(memorial, event.payload.call);
    if (call.status !== 'needs_approval' || !call.approval) throw new Error(`Call ${call.id} awaits no approval`);
    call.approval.decision = decision;
    call.approval.comment = reason;
    call.editedArgs = args ?? call.editedArgs;
    if (decision === 'approve') return void move(memorial, call.id, 'approved', event);
    const why = reason ? `: ${reason}` : '.';
    const output = call.drafted
      ? `${call.drafted.output}\n[None of this was applied: the files are as they were. The emperor rejected the changes${why}]`.trim()
      : `The emperor rejected this call${why}`;
    finishCall(memorial, call, 'rejected', output, event);
  },

  question_asked(memorial, event) {
    const { question, options } = event.payload;
    const call = move(memorial, event.payload.call, 'asking', event);
    call.question = { id: event.id, at: event.at, text: question, options };
    const { official, id } = ownerOf(memorial, call.id);
    addRemark(memorial, event, { kind: 'question', from: official, to: 'emperor', assignment: id, text: question });
  },

  question_answered(memorial, event) {
    const { call, answer } = event.payload;
    finishCall(memorial, callOf(memorial, call), 'ok', answer, event);
    const { official, id } = ownerOf(memorial, call);
    addRemark(memorial, event, { kind: 'answer', from: 'emperor', to: official, assignment: id, text: answer });
  },

  tool_started(memorial, event) {
    const call = move(memorial, event.payload.call, 'running', event);
    call.risk = event.payload.risk;
    call.changing = event.payload.changing;
    call.deadline = event.payload.deadline;
    call.startedAt = event.at;
    call.onDraft = undefined;
    memorial.stage = 'dispatched';
  },

  draft_opened(memorial, { payload: { call, reachesOut } }) {
    callOf(memorial, call).onDraft = { reachesOut };
  },

  draft_dropped(memorial, event) {
    const assignment = ownerOf(memorial, event.payload.call).id;
    addRemark(memorial, event, { kind: 'notice', from: 'kernel', assignment, text: fact('draftDropped') });
  },

  tool_drafted(memorial, event) {
    const { output, failed, draft } = event.payload;
    const call = move(memorial, event.payload.call, 'new', event);
    spendTime(memorial, call, event.at);
    const approved = call.approval && true;
    // An approval to run the command is none of what it did.
    Object.assign(call, { drafted: { output, failed, draft, approved }, approval: undefined, deadline: undefined });
  },

  draft_sealed(memorial, event) {
    move(memorial, event.payload.call, 'running', event);
  },

  tool_finished(memorial, event) {
    const { outcome, output, final, seen } = event.payload;
    const call = callOf(memorial, event.payload.call);
    const owner = ownerOf(memorial, call.id);
    if (outcome !== 'unknown') spendTime(memorial, call, event.at);
    finishCall(memorial, call, outcome, output, event);
    call.parts = event.payload.parts;
    const confined = call.onDraft && !call.onDraft.reachesOut && !call.drafted;
    if (outcome === 'unknown' && !confined) {
      addRemark(memorial, event, {
        kind: 'notice',
        from: 'kernel',
        assignment: owner.id,
        text: fact('outcomeUnknown', { tool: call.name }),
      });
    }
    if (seen) Object.assign(owner.seen, seen);
    if (final && !hasInputSinceTurn(owner)) {
      owner.unread = false;
      owner.answer = output || (latestTurn(owner)?.text ?? '');
    }
  },
};
