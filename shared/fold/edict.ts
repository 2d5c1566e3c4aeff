import type { EventOf } from '../events/index.ts';
import { fact } from '../facts/index.ts';
import { assignmentOf, isLive, type Memorial } from '../memorial.ts';
import { wholeAnswer } from '../report.ts';
import { noUsage } from '../usage.ts';
import { addInput, addRemark, type Reducers, reopen, withAttachments } from './steps.ts';

export function newMemorial(event: EventOf<'edict_issued'>): Memorial {
  const edict = event.payload;
  return {
    id: event.edictId as string,
    edict,
    status: 'pending',
    stage: 'drafted',
    priority: edict.priority ?? 'normal',
    firstSeq: event.seq,
    lastSeq: event.seq,
    firstEvent: event.id,
    issuedAt: event.at,
    updatedAt: event.at,
    assignments: {},
    assignmentCount: 0,
    open: [],
    conversation: [
      {
        event: event.id,
        at: event.at,
        kind: 'edict',
        from: 'emperor',
        to: edict.official,
        text: edict.text,
        attachments: edict.attachments,
      },
    ],
    files: [],
    usage: noUsage(),
    budgetFrom: noUsage(),
    spending: {},
    reply: null,
    outcome: null,
    issues: [],
  };
}

function closeAgain(memorial: Memorial): void {
  if (memorial.endedAs) Object.assign(memorial, { status: memorial.endedAs, endedAs: undefined, pause: undefined });
}

/** Puts a finished edict back in the queue. */
export function revive(memorial: Memorial): void {
  closeAgain(memorial);
  if (isLive(memorial.status)) return;
  memorial.status = 'pending';
  memorial.stage = 'drafted';
  memorial.reply = null;
  memorial.outcome = null;
  memorial.issues = [];
}

export const edictReducers: Reducers = {
  edict_accepted(memorial) {
    memorial.status = 'in_progress';
    memorial.stage = 'accepted';
  },

  edict_reopened(memorial) {
    memorial.endedAs = memorial.status;
    memorial.status = 'in_progress';
  },

  edict_closed: closeAgain,

  edict_followed_up(memorial, event) {
    closeAgain(memorial);
    if (memorial.status === 'cancelled') {
      memorial.cancelledAt = memorial.updatedAt;
      const stamp = { id: event.id, at: memorial.updatedAt };
      addRemark(memorial, stamp, { kind: 'notice', from: 'kernel', text: fact('edictCancelled') });
    }
    revive(memorial);
    const { text, attachments } = event.payload;
    addRemark(memorial, event, { kind: 'edict', from: 'emperor', text, attachments });
    if (attachments) {
      const all = new Set([...(memorial.edict.attachments ?? []), ...attachments]);
      memorial.edict = { ...memorial.edict, attachments: [...all] };
    }
    if (!memorial.root) return;
    const root = assignmentOf(memorial, memorial.root);
    reopen(memorial, root, event);
    Object.assign(root, { reviewed: undefined, sentBack: undefined });
    if (root.plan && root.plan.done >= root.plan.steps.length) root.plan = undefined;
    addInput(root, 'emperor', withAttachments(event.payload), event);
  },

  guidance_given(memorial, event) {
    const told = event.payload.assignments.map((id) => assignmentOf(memorial, id));
    for (const assignment of told) {
      reopen(memorial, assignment, event);
      addInput(assignment, 'emperor', event.payload.text, event);
    }
    const to = told.length === 1 ? told[0]?.official : undefined;
    addRemark(memorial, event, { kind: 'guidance', from: 'emperor', to, text: event.payload.text });
  },

  priority_changed(memorial, event) {
    memorial.priority = event.payload.priority;
  },

  edict_paused(memorial, event) {
    memorial.pause = { ...event.payload, from: memorial.status };
    memorial.status = 'paused';
  },

  edict_resumed(memorial, { payload }) {
    if (memorial.pause?.by === 'budget' && !payload.raised) memorial.budgetFrom = { ...memorial.usage };
    memorial.status = memorial.pause?.from ?? memorial.status;
    memorial.pause = undefined;
  },

  edict_finished(memorial, event) {
    const root = memorial.root ? assignmentOf(memorial, memorial.root) : undefined;
    memorial.status = event.payload.status;
    memorial.pause = undefined;
    memorial.issues = event.payload.issues ?? [];
    memorial.reply = event.payload.reply ?? (root?.outcome === 'done' ? wholeAnswer(root) : null);
    memorial.outcome = (root?.outcome === 'done' && root.stated) || null;
    if (root && memorial.outcome && memorial.outcome.status !== 'done')
      memorial.fellShort = { official: root.official, stated: memorial.outcome, at: event.at };
    else if (memorial.outcome || memorial.status === 'completed') memorial.fellShort = undefined;
    if (memorial.status === 'completed') memorial.cancelledAt = undefined;
    if (memorial.reply === null) return;
    memorial.stage = 'reported';
    const from = root?.official ?? 'chancellor';
    addRemark(memorial, event, { kind: 'reply', from, to: 'emperor', assignment: root?.id, text: memorial.reply });
  },
};
