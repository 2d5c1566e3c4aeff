import { describe, expect, test } from 'vitest';
import { foldAll } from '../../shared/fold/index.ts';
import { call, delegate, hang, testCourt, turns, waitFor } from '../support/court.ts';

describe('an edict', () => {
  test('of small talk costs one model call, whose unknown price stays unknown', async () => {
    const court = await testCourt({ script: () => 'Good morning.' });
    expect(await court.run('Hello')).toMatchObject({
      status: 'completed',
      reply: 'Good morning.',
      usage: { modelCalls: 1, inputTokens: 100, outputTokens: 20, usd: null },
    });
    expect(court.model.requests).toHaveLength(1);
  });

  test('is delegated in parallel, and every event leads back to it', async () => {
    const arrived = new Set();
    const together = async ({ official }) => {
      arrived.add(official);
      await waitFor(() => arrived.size === 2);
      return `from ${official}`;
    };
    const court = await testCourt({
      script: turns({
        chancellor: [[delegate('revenue', 'Count'), delegate('rites', 'Write')], ({ results }) => results.join(' + ')],
        revenue: [together],
        rites: [together],
      }),
    });
    const { id, reply, usage } = await court.run('Count and write');
    expect([reply, usage.modelCalls]).toEqual(['from revenue + from rites', 4]);

    const [first, ...rest] = await court.events(id);
    const seen = new Set([first.id]);
    expect(first.parent).toBeNull();
    for (const event of rest) {
      expect(seen, event.type).toContain(event.parent);
      seen.add(event.id);
    }
    expect(JSON.parse(JSON.stringify(foldAll([first, ...rest])))).toEqual(
      await court.get(`/api/edicts/${id}/memorial`),
    );
  });

  test('sees nothing of four others that go to the same officials', async () => {
    const court = await testCourt({
      script: turns({
        chancellor: [({ brief }) => delegate('revenue', `sum ${brief}`), ({ results }) => results[0]],
        revenue: [({ transcript }) => ({ text: `done: ${transcript}`, wordMs: 40 })],
      }),
    });
    const names = ['one', 'two', 'three', 'four', 'five'];
    const edicts = await Promise.all(names.map((name) => court.run(name)));
    expect(edicts.map(({ reply }) => reply)).toEqual(names.map((name) => `done: sum ${name}`));
  });

  test('of 20,000 Chinese characters reaches the model whole, and ministers can read it', async () => {
    const text = '江南漕运粮草告急请速'.repeat(2000);
    const court = await testCourt({
      script: turns({ chancellor: [delegate('rites', '翻译'), '好'], rites: [call('read_edict'), '好'] }),
    });
    await court.run(text, { tier: 'simple' });
    expect(court.model.requests[0].brief).toContain(text);
    expect(court.model.requests[2].results[0]).toContain(text.slice(0, 1000));
  });

  test('can go straight to one official', async () => {
    const court = await testCourt({ script: ({ official }) => `I am ${official}` });
    expect((await court.run('Hello', { official: 'works' })).reply).toBe('I am works');
    expect((await court.request('POST', '/api/edicts', { text: 'Hello', official: 'cook' })).status).toBe(400);
  });

  test('goes on in the same memorial after a follow-up', async () => {
    const court = await testCourt({ script: ({ transcript }) => `heard ${transcript.replaceAll('\n', '|')}` });
    const { id } = await court.run('first');
    await court.restart();
    await court.post(`/api/edicts/${id}/follow-up`, { text: 'second' });
    expect(await court.settled(id)).toMatchObject({
      reply: 'heard first|heard first|second',
      usage: { modelCalls: 2 },
    });
  });

  test("waits for the emperor's answer to a question, across a restart", async () => {
    const court = await testCourt({
      script: turns({ chancellor: [call('ask_emperor', { question: 'Which year?' }), ({ results }) => results[0]] }),
    });
    const id = await court.issue('Compare');
    const question = await waitFor(async () => (await court.get('/api/questions'))[0]);
    await court.restart();
    await court.post(`/api/questions/${question.id}`, { answer: '2026' });
    expect((await court.settled(id)).reply).toBe('2026');
    expect((await court.request('POST', `/api/questions/${question.id}`, { answer: '1999' })).status).toBe(409);
  });
});

describe('bounds', () => {
  test('a delegation back up the chain is refused, while three tasks in a row to one official are not', async () => {
    const court = await testCourt({
      script: turns({
        chancellor: [
          delegate('works', 'one'),
          delegate('works', 'two'),
          delegate('works', 'three'),
          ({ results }) => results[0],
        ],
        works: [({ brief }) => delegate('war', brief), ({ results }) => results[0]],
        war: [delegate('works', 'back to you'), ({ brief, results }) => `${brief}: ${results[0]}`],
      }),
    });
    expect(await court.run('Go')).toMatchObject({
      status: 'completed_with_issues',
      reply: expect.stringMatching(/^three: Refused as a cycle: chancellor > works > war > works/),
    });
  });

  test("a child's endless calls pause the edict at its budget, and resuming grants it again", async () => {
    const court = await testCourt({
      settings: { budget: { modelCalls: 6 } },
      script: turns({
        chancellor: [delegate('works', 'Look')],
        works: [({ turn }) => call('list_files', { path: `p${turn}` })],
      }),
    });
    const { id, ...paused } = await court.run('Go');
    expect(paused).toMatchObject({ status: 'paused', usage: { modelCalls: 6, inputTokens: 600 } });
    expect(paused.pausedBecause).toContain('6 model calls');
    await court.post(`/api/edicts/${id}/resume`);
    expect(await court.settled(id)).toMatchObject({ status: 'paused', usage: { modelCalls: 12 } });
    expect(court.model.requests).toHaveLength(12);
  });

  test('the same calls with the same results earn a warning, then end the assignment', async () => {
    const court = await testCourt({ script: ({ turn }) => call('list_files', { path: turn % 2 ? 'a' : 'b' }) });
    expect(await court.run('Go')).toMatchObject({
      status: 'failed',
      issues: [expect.stringContaining('loop')],
      usage: { modelCalls: 9 },
    });
    expect(court.model.requests[5].latest).toContain('same call');
  });

  test('an assignment that was stopped as a loop gets another turn when the emperor retries it', async () => {
    const court = await testCourt({ script: () => call('list_files') });
    const { id } = await court.run('Go');
    court.model.script = () => 'I found another way';
    await court.post(`/api/edicts/${id}/retry`);
    expect(await court.settled(id)).toMatchObject({ status: 'completed', reply: 'I found another way' });
  });

  test('a turn of thousands of calls is cut to a hundred, and the model is told', async () => {
    const flood = Array(3000).fill(call('list_files', { path: null }));
    const court = await testCourt({
      files: { 'a.txt': '' },
      script: turns({ chancellor: [flood, ({ latest }) => latest] }),
    });
    expect((await court.run('Go')).reply).toContain('Only the first 100 calls');
    expect(court.model.requests[1].results).toEqual(Array(100).fill(expect.stringContaining('a.txt')));
  });

  test('a model that falls silent is given up, and the cause is named', async () => {
    const court = await testCourt({ settings: { modelSilenceSeconds: 0.2 }, script: hang });
    expect(await court.run('Go')).toMatchObject({
      status: 'failed',
      issues: [expect.stringContaining('sent nothing')],
    });
  });

  test('an empty or cut-off answer is never passed off as the reply', async () => {
    const court = await testCourt({
      script: ({ brief }) => (brief.startsWith('empty') ? '' : { text: 'Half a sent', finish: 'length' }),
    });
    expect(await court.run('empty')).toMatchObject({ status: 'failed', reply: null, usage: { modelCalls: 3 } });
    expect(await court.run('long')).toMatchObject({
      status: 'failed',
      issues: [expect.stringContaining('output limit')],
    });
  });

  test("model calls keep to the provider's limit, the most urgent edict first", async () => {
    let open = false;
    const court = await testCourt({ provider: { concurrency: 1 }, script: () => waitFor(() => open && 'Done') });
    const ids = [await court.issue('first')];
    for (const priority of ['low', 'normal', 'urgent']) ids.push(await court.issue(priority, { priority }));
    await waitFor(() => court.model.requests.length > 0);
    expect(court.model.requests).toHaveLength(1);
    open = true;
    await Promise.all(ids.map((id) => court.settled(id)));
    expect(court.model.requests.map(({ brief }) => brief)).toEqual(['first', 'urgent', 'normal', 'low']);
  });

  test('a subscriber that throws becomes an event and stops nobody', async () => {
    const court = await testCourt();
    court.court.kernel.subscribe('broken', ({ type }) => {
      if (type === 'model_started' || type === 'handler_error') throw new Error('boom');
    });
    const { id, status } = await court.run('Hello');
    expect(status).toBe('completed');
    expect((await court.events(id, 'handler_error')).map(({ payload }) => payload)).toEqual([
      { handler: 'broken', message: 'boom' },
    ]);
  });
});
