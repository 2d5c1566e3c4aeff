import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { courtIn, run, waitFor } from './support.ts';

const DROPPED = 'Its draft was dropped, so it changed no file in the workspace.';

async function toldOf(court, id: string) {
  const { outputs } = await court.finish(id);
  const { conversation } = await court.get(`/api/edicts/${id}/memorial`);
  expect(readdirSync(court.workspace)).toEqual(['a']);
  return { official: outputs[0], user: conversation.flatMap(({ kind, text }) => (kind === 'notice' ? text : [])) };
}

const PLAINLY = { official: expect.stringContaining(DROPPED), user: [expect.stringContaining(DROPPED)] };

test('a command that runs out of time changes nothing, and both are told so', async () => {
  const court = await courtIn('draft', { files: { a: 'a' } });
  const id = await court.begin([run('touch half; sleep 600', { seconds: 0.3 })]);
  expect(await toldOf(court, id)).toEqual(PLAINLY);
});

test.each(['running', 'waiting'])(
  'a command that is cancelled while %s changes nothing, and both are told so',
  async (when) => {
    const court = await courtIn('draft', { files: { a: 'a' } });
    const id = await court.begin([run(`rm a; echo done; ${when === 'running' ? 'sleep 600' : ''}`)]);
    await (when === 'running' ? waitFor(async () => (await court.events(id, 'draft_opened'))[0]) : court.approvals());
    await court.post(`/api/edicts/${id}/cancel`);
    expect(await toldOf(court, id)).toEqual(PLAINLY);
  },
);

test('after a crash both hear that the draft was dropped, and that what the command did elsewhere is unknown', async () => {
  const court = await courtIn('draft', { server: 'process', files: { a: 'a' } });
  const gate = court.gate();
  await court.restart();
  const id = await court.begin([run(`rm a; ${gate.pause}`)]);
  await waitFor(async () => gate.reached() && (await court.events(id, 'draft_opened'))[0]);
  await court.restart('SIGKILL');
  expect(await toldOf(court, id)).toEqual({
    official: expect.stringContaining(`${DROPPED} What it did elsewhere is unknown`),
    user: [expect.stringContaining(DROPPED), expect.stringContaining('is unknown')],
  });
});
