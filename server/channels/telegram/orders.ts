import { fact } from '../../../shared/facts/index.ts';
import { isLive } from '../../../shared/memorial.ts';
import { waitingQuestions } from '../../../shared/petitions.ts';
import { CourtError } from '../../errors.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Tiding } from '../tidings/tiding.ts';
import type { Say } from '../tidings/wording.ts';
import type { Buttons } from './line.ts';

const LABEL_LENGTH = 40;

/** What a message of the bot's is about, which gives a reply to it its meaning. */
export interface Subject {
  edictId: string;
  approval?: string;
  question?: string;
}

export function subjectOf(tiding: Tiding): Subject {
  const edictId = tiding.edict.id;
  if (tiding.type === 'approval.requested') return { edictId, approval: tiding.id };
  return tiding.type === 'question.asked' ? { edictId, question: tiding.id } : { edictId };
}

export function button(say: Say, verb: 'approve' | 'reject' | 'resume' | 'cancel', id: string): Buttons[0][0] {
  return { text: say(verb), callback_data: `${verb} ${id}` };
}

/** A call that could not be shown whole cannot be approved from here. */
export function buttonsOf(tiding: Tiding, say: Say, whole: boolean): Buttons | undefined {
  switch (tiding.type) {
    case 'approval.requested':
      return [[...(whole ? [button(say, 'approve', tiding.id)] : []), button(say, 'reject', tiding.id)]];
    case 'question.asked':
      return tiding.question.options?.map((option, index) => [
        {
          text: [...option.trim()].slice(0, LABEL_LENGTH).join('') || '…',
          callback_data: `answer ${tiding.id} ${index}`,
        },
      ]);
    case 'edict.paused':
      return [[button(say, 'resume', tiding.edict.id), button(say, 'cancel', tiding.edict.id)]];
    default:
      return undefined;
  }
}

export function obeyButton({ commands, live }: Handle, data: string): void {
  const [verb, id = '', index] = data.split(' ');
  if (verb === 'approve' || verb === 'reject') commands.decide(id, { decision: verb });
  else if (verb === 'resume' || verb === 'cancel') commands[verb](id);
  else {
    const option = waitingQuestions(live.values()).find((question) => question.id === id)?.options?.[Number(index)];
    if (verb !== 'answer' || option === undefined) throw new CourtError('conflict', fact('noLongerWaits'));
    commands.answer(id, option);
  }
}

export function obeyReply(kernel: Handle, { edictId, approval, question }: Subject, text: string): void {
  const { commands } = kernel;
  // Words never approve: "ok, but not that file" must not run the call as it stands.
  if (approval) commands.decide(approval, { decision: 'reject', reason: text });
  else if (question) commands.answer(question, text);
  else if (isLive(kernel.require(edictId).status)) commands.guide(edictId, { text });
  else commands.followUp(edictId, text);
}
