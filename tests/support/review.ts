import type { Harness } from './harness.ts';
import { waitFor } from './harness.ts';
import { call } from './model-server.ts';

export const ANSWER_CHECK = 'node check.cjs';
export const CHECKED_FILES = {
  'check.cjs': `const found = require('fs').readFileSync('answer.txt', 'utf8');
if (found !== '42') { console.error('expected 42, found ' + found); process.exit(1); }`,
};

export const writeAnswer = (content: string) => call('write_file', { path: 'answer.txt', content });
export const pass = (feedback = 'It meets the criteria.') => call('verdict', { pass: true, feedback });
export const fail = (feedback: string) => call('verdict', { pass: false, feedback });

/** Runs an edict and approves whatever it asks for. */
export async function approving(court: Harness, text: string, more = {}) {
  const id = await court.issue(text, more);
  const approved = [];
  const edict = await waitFor(async () => {
    for (const approval of await court.get('/api/approvals')) {
      approved.push(approval);
      await court.post(`/api/approvals/${approval.id}`, { decision: 'approve' });
    }
    const now = await court.get(`/api/edicts/${id}`);
    return now.status === 'pending' || now.status === 'in_progress' ? undefined : now;
  }, 'the edict to end');
  return { edict, approved };
}

export async function judgements(court: Harness, id: string) {
  return (await court.events(id, 'gate_judged')).map(
    ({ payload }) => `${payload.round} ${payload.outcome} by ${payload.by}`,
  );
}
