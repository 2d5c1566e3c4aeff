import type { Preview, Risk } from './events/core.ts';
import { assignmentOf, type Call, chainOf, type Memorial, openCallsOf } from './memorial.ts';

/** Something that waits for the emperor. */
interface Petition {
  id: string;
  edictId: string;
  assignment: string;
  call: string;
  official: string;
  at: number;
}

export interface WaitingApproval extends Petition {
  tool: string;
  args: unknown;
  risk: Risk;
  /** Why the call needs approval. */
  reason: string;
  preview?: Preview;
  /** What the official is working on, and what they said as they made the call. */
  brief: string;
  said: string;
  /** The officials through whom the work came, from the top down to the one who asks. */
  chain: string[];
}

export interface WaitingQuestion extends Petition {
  question: string;
  options?: string[];
}

function waiting(memorials: Iterable<Memorial>, status: Call['status']) {
  return [...memorials].flatMap((memorial) =>
    memorial.open.flatMap((id) => {
      const assignment = assignmentOf(memorial, id);
      const place = { edictId: memorial.id, assignment: id, official: assignment.official };
      return openCallsOf(memorial, assignment)
        .filter((call) => call.status === status)
        .map((call) => ({ memorial, assignment, call, place: { ...place, call: call.id } }));
    }),
  );
}

const oldestFirst = (a: Petition, b: Petition): number => a.at - b.at;

export function waitingApprovals(memorials: Iterable<Memorial>): WaitingApproval[] {
  return waiting(memorials, 'needs_approval')
    .flatMap(({ memorial, assignment, call, place }) => {
      if (!call.approval) return [];
      const { id, at, risk, reason, preview } = call.approval;
      const step = assignment.steps[Number(call.id.split('.')[1])];
      const said = step?.kind === 'turn' ? step.text : '';
      const chain = chainOf(memorial, assignment)
        .map(({ official }) => official)
        .reverse();
      return [
        {
          id,
          ...place,
          at,
          tool: call.name,
          args: call.args,
          risk,
          reason,
          preview,
          brief: assignment.brief,
          said,
          chain,
        },
      ];
    })
    .sort(oldestFirst);
}

export function waitingQuestions(memorials: Iterable<Memorial>): WaitingQuestion[] {
  return waiting(memorials, 'asking')
    .flatMap(({ call: { question }, place }) =>
      question
        ? [{ id: question.id, ...place, at: question.at, question: question.text, options: question.options }]
        : [],
    )
    .sort(oldestFirst);
}
