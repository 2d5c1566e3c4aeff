import type { Shape } from './answers/index.ts';
import { argsOf, assignmentOf, type Call, chainOf, type Memorial, openCallsOf } from './memorial.ts';

export type WaitingApproval = Shape<'WaitingApproval'>;
export type WaitingQuestion = Shape<'WaitingQuestion'>;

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

const oldestFirst = (a: { at: number }, b: { at: number }): number => a.at - b.at;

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
          args: argsOf(call),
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
