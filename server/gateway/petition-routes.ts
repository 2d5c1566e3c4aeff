import type { Memorial } from '../../shared/memorial.ts';
import { waitingApprovals, waitingQuestions } from '../../shared/petitions.ts';
import type { Court } from '../court.ts';

export function addPetitionRoutes({ api, kernel }: Court): void {
  function liveMemorials(): Iterable<Memorial> {
    // An id is not given out before it is in the journal, where a restart will find it.
    kernel.stored();
    return kernel.live.values();
  }
  api.handle('listApprovals', () => waitingApprovals(liveMemorials()));
  api.handle('decideApproval', ({ params, body }) => kernel.commands.decide(params.id, body));
  api.handle('listQuestions', () => waitingQuestions(liveMemorials()));
  api.handle('answerQuestion', ({ params, body }) => kernel.commands.answer(params.id, body.answer));
}
