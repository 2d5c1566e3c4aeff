import { answerSchema, decideSchema } from '../../shared/commands.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { waitingApprovals, waitingQuestions } from '../../shared/petitions.ts';
import type { Court } from '../court.ts';

export function addPetitionRoutes({ api, kernel }: Court): void {
  function liveMemorials(): Iterable<Memorial> {
    // An id is not given out before it is in the journal, where a restart will find it.
    kernel.writer.flush();
    return kernel.live.values();
  }
  api.route({
    id: 'listApprovals',
    method: 'get',
    path: '/api/approvals',
    summary: 'The approvals that wait for the emperor, oldest first',
    answer: ['WaitingApproval'],
    handle: () => waitingApprovals(liveMemorials()),
  });
  api.route({
    id: 'decideApproval',
    method: 'post',
    path: '/api/approvals/:id',
    summary: 'Approve or reject one call',
    body: decideSchema,
    answer: 'Done',
    handle: ({ param, body }) => kernel.commands.decide(param('id'), body),
  });
  api.route({
    id: 'listQuestions',
    method: 'get',
    path: '/api/questions',
    summary: 'The questions that wait for the emperor, oldest first',
    answer: ['WaitingQuestion'],
    handle: () => waitingQuestions(liveMemorials()),
  });
  api.route({
    id: 'answerQuestion',
    method: 'post',
    path: '/api/questions/:id',
    summary: "Answer an official's question",
    body: answerSchema,
    answer: 'Done',
    handle: ({ param, body }) => kernel.commands.answer(param('id'), body.answer),
  });
}
