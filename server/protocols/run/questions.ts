import { type Call, callOf } from '../../../shared/memorial.ts';
import type { Proposal } from '../../../shared/protocol/run.ts';
import { HUMAN } from '../../../shared/protocol/topics.ts';
import { orNothing } from '../../../shared/values.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Post } from './post.ts';

/** Ralph takes the question as text, or as JSON with a `question`. */
function questionIn(payload: string): string {
  return orNothing(() => String(JSON.parse(payload).question ?? payload)) ?? (payload || 'How should the work go on?');
}

/** Counted among all that the hat has asked, so that a new question never gets the answer to one it took back. */
function keyOf({ activation }: Post, proposal: Proposal): string {
  return `question ${activation.proposals.filter(({ topic }) => topic === HUMAN.interact).indexOf(proposal)}`;
}

/** Puts each `human.interact` to the emperor, one after the other. True while one is unanswered. */
export function isAsking(kernel: Handle, post: Post, outcome: Proposal[]): boolean {
  return outcome
    .filter(({ topic }) => topic === HUMAN.interact)
    .some((proposal) => {
      const args = { question: questionIn(proposal.payload) };
      return !kernel.order(post, keyOf(post, proposal), { name: 'ask_emperor', args }).outcome;
    });
}

/** The call that put the proposal to the emperor, if one did. */
export function askingOf(post: Post, proposal: Proposal): Call | undefined {
  const id = post.assignment.orders[keyOf(post, proposal)];
  return id === undefined ? undefined : callOf(post.memorial, id);
}
