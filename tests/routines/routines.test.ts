import { expect, onTestFinished, test, vi } from 'vitest';
import { hang, testCourt, waitFor } from '../support/court.ts';

const BRIEFING = { cron: '0 8 * * *', timeZone: 'Asia/Shanghai', text: 'Brief me for {{date}}.', official: 'rites' };

/** Only the clock is false; timers run as ever. */
function setClock(time: string) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

async function scheduled(schedule: object, script?) {
  setClock('2027-03-01T23:00:00Z');
  const court = await testCourt({ script });
  await court.send('PUT', '/api/schedules/早朝', schedule);
  const view = async () => (await court.get('/api/schedules'))[0];
  await view();
  const restartAt = async (time: string) => {
    await court.stop();
    vi.setSystemTime(new Date(time));
    await court.start();
    await view();
  };
  const titles = async () => (await court.get('/api/edicts')).summaries.map(({ title }) => title);
  return { court, view, restartAt, titles };
}

test("a template's blanks are filled, and a missing one is named", async () => {
  const court = await testCourt();
  await court.send('PUT', '/api/templates/Translate it', {
    text: 'Put {{ file }} into {{语言|English}}.',
    official: 'rites',
  });
  expect((await court.request('POST', '/api/templates/Translate it/issue')).body.error.message).toBe('Fill in: file.');
  const { id } = await court.post('/api/templates/Translate it/issue', { values: { file: '$& {{语言}}.md' } });
  await court.settled(id);
  expect(court.model.requests[0]).toMatchObject({ official: 'rites', brief: 'Put $& {{语言}}.md into English.' });
});

test('a standing edict is issued on time in its own zone', async () => {
  const { view, restartAt, titles } = await scheduled(BRIEFING);
  expect((await view()).next).toBe(Date.parse('2027-03-02T00:00:00Z'));
  expect(await titles()).toEqual([]);
  await restartAt('2027-03-01T23:59:59Z');
  await expect.poll(titles).toEqual(['Brief me for 2027-03-02.']);
});

test('a week of missed runs fires once, however often the server restarts', async () => {
  const { court, view, restartAt, titles } = await scheduled(BRIEFING);
  await restartAt('2027-03-09T20:00:00Z');
  await court.settled(await waitFor(async () => (await view()).last?.edictId));
  await restartAt('2027-03-09T20:01:00Z');
  expect(await titles()).toEqual(['Brief me for 2027-03-10.']);
});

test.each([{ missed: 'skip' }, { paused: true }])('nothing is made up with %o', async (option) => {
  const { court, view, restartAt, titles } = await scheduled({ ...BRIEFING, ...option });
  await restartAt('2027-03-09T20:00:00Z');
  await court.send('PUT', '/api/schedules/早朝', BRIEFING);
  await view();
  expect(await titles()).toEqual([]);
});

test('runs do not pile up behind an unfinished one', async () => {
  const { court, view, restartAt, titles } = await scheduled(BRIEFING, hang);
  await court.post('/api/schedules/早朝/run');
  await restartAt('2027-03-02T00:01:00Z');
  await expect.poll(async () => (await view()).last.problem).toBe('The previous run has not finished.');
  expect(await titles()).toHaveLength(1);
});

test('two runs asked for at once issue one edict', async () => {
  const { court, titles } = await scheduled(BRIEFING, hang);
  const answers = await Promise.all([1, 2].map(() => court.request('POST', '/api/schedules/早朝/run')));
  expect(answers.filter(({ status }) => status === 409)).toHaveLength(1);
  expect(await titles()).toHaveLength(1);
});

test('a run that failed is told', async () => {
  const { court, view } = await scheduled(BRIEFING, () => ({ error: { status: 400, message: 'No' } }));
  await court.settled((await court.post('/api/schedules/早朝/run')).id);
  expect((await view()).last.problem).toContain('failed');
});

test('a protocol that was deleted is told, and the schedule can still be paused', async () => {
  const { court, view } = await scheduled(BRIEFING);
  const schedule = { cron: '0 8 * * *', text: 'Go', protocol: 'mine' };
  await court.send('PUT', '/api/protocols/mine', { text: 'extends: code\n' });
  await court.send('PUT', '/api/schedules/早朝', schedule);
  expect((await view()).problem).toBeUndefined();
  await court.send('DELETE', '/api/protocols/mine');
  expect((await view()).problem).toContain('mine');
  await court.send('PUT', '/api/schedules/早朝', { ...schedule, paused: true });
  expect((await view()).settings.paused).toBe(true);
});

test.each([
  [{ cron: '* * * * * *' }, 'five fields'],
  [{ cron: '0 25 * * *' }, 'no cron expression'],
  [{ cron: '0 0 30 2 *' }, 'never falls due'],
  [{ timeZone: 'Beijing' }, 'time zone'],
  [{ text: 'About {{topic}}' }, 'topic'],
  [{ official: 'nobody' }, 'no official'],
  [{ official: undefined, protocol: 'unheard-of' }, 'unheard-of'],
  [{ workspace: 'no-such-folder' }, 'no-such-folder'],
  [{ protocol: 'code' }, 'not both'],
])('%o is refused', async (fault, cause) => {
  const court = await testCourt();
  const { status, body } = await court.request('PUT', '/api/schedules/x', { ...BRIEFING, ...fault });
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
});
