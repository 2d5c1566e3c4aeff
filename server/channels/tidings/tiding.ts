import type { Status } from '../../../shared/events/core.ts';
import type { CourtEvent } from '../../../shared/events/index.ts';
import { inEnglish, type Sentence } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import {
  type WaitingApproval,
  type WaitingQuestion,
  waitingApprovals,
  waitingQuestions,
} from '../../../shared/petitions.ts';
import { oneLine } from '../../../shared/summary.ts';

const TITLE_LENGTH = 80;

type News =
  | { type: 'approval.requested'; approval: WaitingApproval }
  | { type: 'question.asked'; question: WaitingQuestion }
  | { type: 'edict.paused'; reason: Sentence }
  | { type: 'edict.finished'; status: Status; reply: string | null; issues: Sentence[] };

/** News for an emperor who is away from the page. `id` is the event's. */
export type Tiding = News & { id: string; at: number; edict: { id: string; title: string; channel?: string } };

export const NEWSWORTHY = new Set<CourtEvent['type']>([
  'approval_request',
  'question_asked',
  'edict_paused',
  'edict_finished',
]);

function newsOf(event: CourtEvent, memorial: Memorial): News | undefined {
  switch (event.type) {
    case 'approval_request': {
      const approval = waitingApprovals([memorial]).find(({ id }) => id === event.id);
      return approval && { type: 'approval.requested', approval };
    }
    case 'question_asked': {
      const question = waitingQuestions([memorial]).find(({ id }) => id === event.id);
      return question && { type: 'question.asked', question };
    }
    case 'edict_paused':
      return (event.payload.by === 'budget' || event.payload.by === 'rule') && memorial.status === 'paused'
        ? { type: 'edict.paused', reason: event.payload.reason ?? '' }
        : undefined;
    case 'edict_finished': {
      // A follow-up may have replaced the memorial's reply since.
      const reply = memorial.conversation.findLast((remark) => remark.event === event.id && remark.kind === 'reply');
      const { status, issues = [] } = event.payload;
      return { type: 'edict.finished', status, reply: reply ? inEnglish(reply.text) : null, issues };
    }
    default:
      return undefined;
  }
}

/** Undefined for what is no longer news, such as an approval that has been decided. */
export function tidingOf(event: CourtEvent, memorial: Memorial): Tiding | undefined {
  const news = newsOf(event, memorial);
  const edict = { id: memorial.id, title: oneLine(memorial.edict.text, TITLE_LENGTH), channel: memorial.edict.channel };
  return news && { ...news, id: event.id, at: event.at, edict };
}
