import { type Answer, type Script, testCourt, waitFor } from '../support/court.ts';
import type { HarnessOptions } from '../support/harness.ts';

export { call, waitFor } from '../support/court.ts';

/** A court whose official `works` has every tool, and makes the calls that a test gives, one turn each. */
export async function toolCourt(options: HarnessOptions = {}) {
  const plans: (Answer | Script)[][] = [];
  const court = await testCourt({
    ...options,
    settings: { officials: { works: { tools: ['*'] } }, ...options.settings },
    script(asked) {
      const step = plans[Number(/Errand (\d+)/.exec(asked.transcript)?.[1])]?.[asked.turn] ?? 'Done.';
      return typeof step === 'function' ? step(asked) : step;
    },
  });

  const begin = (steps: (Answer | Script)[], more = {}) =>
    court.issue(`Errand ${plans.push(steps) - 1}`, { official: 'works', ...more });

  /** Approves whatever is asked, until the edict ends. */
  async function finish(id: string) {
    const asked = [];
    await waitFor(async () => {
      for (const approval of await court.get('/api/approvals')) {
        if (approval.edictId !== id) continue;
        asked.push(approval);
        await court.post(`/api/approvals/${approval.id}`, { decision: 'approve' });
      }
      return !['pending', 'in_progress'].includes((await court.get(`/api/edicts/${id}`)).status);
    }, 'the edict to end');
    const results = (await court.events(id, 'tool_finished')).map(({ payload }) => payload);
    return { id, asked, outputs: results.map(({ output }) => output), outcomes: results.map(({ outcome }) => outcome) };
  }

  return Object.assign(court, {
    begin,
    finish,
    perform: async (...steps: (Answer | Script)[]) => finish(await begin(steps)),
    undo: (id: string, body?: unknown) => court.post(`/api/edicts/${id}/undo`, body),
  });
}
