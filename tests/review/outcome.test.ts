import { describe, expect, test } from 'vitest';
import { ASKING, call, delegate, finish, hang, testCourt, turns, waitFor } from '../support/court.ts';
import { fail, judgements, pass } from '../support/review.ts';

const WORKS = { official: 'works' };
const write = (path = 'a.md') => call('write_file', { path, content: 'brick' });
const run = (command, more = {}) => call('run_command', { command, ...more });
const followUp = (court, id, text) => court.post(`/api/edicts/${id}/follow-up`, { text }).then(() => court.settled(id));
const working = (works, more = {}) => testCourt({ script: turns({ works }), ...more });

describe('a stated outcome', () => {
  test.each(['partly', 'blocked'])('of %s is not completed, in any language', async (status) => {
    const court = await working([finish('Je ne peux pas lire le reçu.', { status, left: 'Le reçu est flou' })]);
    expect(await court.run('Lis le reçu', WORKS)).toMatchObject({
      status: 'completed_with_issues',
      reply: 'Je ne peux pas lire le reçu.',
      outcome: { status, files: [], left: 'Le reçu est flou' },
      issues: [expect.stringContaining('Le reçu est flou')],
      usage: { modelCalls: 1 },
    });
  });

  test.each([
    ['completed', finish('Three letters.'), { status: 'done' }],
    ['completed_with_issues', finish('Two letters.', { left: 'The third' }), { status: 'partly', left: 'The third' }],
  ])('of done with something left is turned away once, and ends %s', async (status, again, outcome) => {
    const court = await working([finish('Letters.', { left: 'Keine' }), again]);
    expect(await court.run('Go', WORKS)).toMatchObject({ status, outcome, usage: { modelCalls: 2 } });
    expect(court.model.requests[1].results[0]).toContain('both done and left');
  });

  test.each([
    ['work', [write(), 'Here it is.']],
    ['a new outcome', [finish('Then it is 12.')]],
  ])('of blocked stands through talk about it, until there is %s', async (_what, next) => {
    const blocked = finish('No.', { status: 'blocked', left: 'The scan is blurred' });
    const court = await working([blocked, 'It was blurred.', 'Yes.', ...next, 'Gladly.']);
    const { id } = await court.run('Read the scan', WORKS);
    for (const question of ['Why?', 'Really?'])
      expect((await followUp(court, id, question)).issues).toEqual([expect.stringContaining('The scan is blurred')]);
    expect(court.model.requests.at(-1).transcript.split('left work undone')).toHaveLength(2);
    for (const text of ['It says 12', 'Thanks']) expect((await followUp(court, id, text)).status).toBe('completed');
  });

  test('carries an answer of any length whole', async () => {
    const answer = 'The dyke holds. '.repeat(9000).trim();
    expect((await (await working([finish(answer)])).run('Go', WORKS)).reply).toBe(answer);
  });

  test('can go with the write itself, but not with a look whose result is unread', async () => {
    const done = finish('Written.', { files: './a.md' });
    const court = await working([
      [call('list_files'), done],
      [write(), done],
    ]);
    expect(await court.run('Go', WORKS)).toMatchObject({
      status: 'completed',
      outcome: { files: ['a.md'] },
      usage: { modelCalls: 2 },
    });
  });

  test.each([
    ['report.md', 'no such file'],
    ['old.md', 'did not change it'],
    ['../out.md', 'no such file'],
  ])('that names %s unwritten is turned away once, then listed', async (path, issue) => {
    const court = await working([finish('Fertig.', { files: [path] })], { files: { 'old.md': 'x' } });
    expect(await court.run('Go', WORKS)).toMatchObject({
      status: 'completed_with_issues',
      outcome: { files: [] },
      issues: [expect.stringContaining(issue)],
      usage: { modelCalls: 2 },
    });
  });

  test.each([
    ['completed', [write(), finish('Done.', { files: ['a.md'] })]],
    ['completed_with_issues', ['I did save it.']],
  ])('that was turned away ends %s by what is done next', async (status, next) => {
    const court = await working([finish('Done.', { files: ['a.md'] }), ...next]);
    expect((await court.run('Go', WORKS)).status).toBe(status);
  });

  test('of done stands over a command that failed, if it is said again, and never over one that was rejected', async () => {
    const works = [run('exit 1'), finish('The test fails.')];
    expect((await (await working(works)).run('Does it pass?', WORKS)).status).toBe('completed');
    const court = await working(works, { settings: ASKING });
    const id = await court.issue('Go', WORKS);
    await court.decide('reject');
    expect((await court.settled(id)).status).toBe('completed_with_issues');
  });
});

describe('a plain answer is not completed after', () => {
  test.each([
    ['a read that failed', call('read_file', { path: 'receipt.png' })],
    ['a read that failed beside an early finish', [call('read_file', { path: 'receipt.png' }), finish('Read.')]],
    ['a command that failed', run('exit 3')],
    ['a command that was cut off', run('sleep 30', { seconds: 0.05 })],
  ])('%s', async (_what, action) => {
    const court = await working([action, 'Here you are.']);
    expect((await court.run('Go', WORKS)).issues).toEqual([expect.stringMatching(/^The last action of works/)]);
  });

  test('a call that was rejected, which is told with its reason', async () => {
    const court = await working([run('ls'), 'Here you are.'], { settings: ASKING });
    const id = await court.issue('Go', WORKS);
    await court.decide('reject', { reason: 'Not today' });
    expect((await court.settled(id)).issues).toEqual([
      expect.stringMatching(/It was rejected\. The reason: Not today$/),
    ]);
  });

  test('a write that failed, though a memory was saved after it', async () => {
    const court = await testCourt({
      script: turns({
        chancellor: [
          delegate('works', 'Edit'),
          call('save_memory', { text: 'Likes tea', category: 'personal' }),
          'Done.',
        ],
        works: [call('edit_file', { path: 'gone.md', old: 'a', new: 'b' }), 'Edited.'],
      }),
    });
    expect((await court.run('Go')).issues).toEqual([expect.stringContaining('could not change gone.md')]);
  });

  test('a command that was rejected', async () => {
    const court = await working([run('true'), 'Done.'], { settings: ASKING });
    const id = await court.issue('Go', WORKS);
    await court.decide('reject');
    expect((await court.settled(id)).status).toBe('completed_with_issues');
  });
});

describe('a part that fell short', () => {
  const blocked = finish('No.', { status: 'blocked', left: 'I cannot run commands' });

  test.each([
    ['completed', [delegate('war', 'In other words'), finish('Done.')]],
    ['completed_with_issues', [delegate('war', 'Something else'), 'Done.']],
    ['completed_with_issues', [finish('All is well.')]],
  ])('leaves the edict %s', async (status, next) => {
    const court = await testCourt({
      script: turns({ chancellor: [delegate('rites', 'Run it'), ...next], rites: [blocked], war: ['Ran.'] }),
    });
    expect((await court.run('Go')).status).toBe(status);
    expect(court.model.requests[2].results[0]).toContain('Outcome: blocked. Left: I cannot run commands');
  });

  test('is made good by a follow-up in other words, and not by a question', async () => {
    const court = await testCourt({
      script: turns({
        chancellor: [
          delegate('works', 'Build'),
          'It failed.',
          'The model was down.',
          delegate('rites', 'Try anew'),
          'Done.',
        ],
        works: [{ error: { status: 401, message: 'Wrong key' } }],
        rites: ['Built.'],
      }),
    });
    const { id } = await court.run('Go');
    expect((await followUp(court, id, 'Why?')).status).toBe('completed_with_issues');
    expect((await followUp(court, id, 'Have rites do it')).status).toBe('completed');
  });

  test('a cancelled summary that is then given is completed, and stays so', async () => {
    const court = await working([hang], { files: { 'a.md': 'Tea' } });
    const id = await court.issue('Sum up a.md', WORKS);
    await waitFor(() => court.model.requests.length);
    await court.post(`/api/edicts/${id}/cancel`);
    court.model.script = turns({ works: [call('read_file', { path: 'a.md' }), finish('Tea.'), 'Gladly.'] });
    for (const text of ['Go on', 'Thanks']) expect((await followUp(court, id, text)).status).toBe('completed');
    expect(court.model.requests.at(-1).transcript).toContain('If you only report on it');
  });

  test('a cancel stays in view until the work is taken up again', async () => {
    const court = await working([hang]);
    const id = await court.issue('Go', WORKS);
    await waitFor(() => court.model.requests.length);
    await court.post(`/api/edicts/${id}/cancel`);
    court.model.script = turns({ works: [finish('You cancelled it.', { remember: 'Likes tea' }), write(), 'Done.'] });
    expect((await followUp(court, id, 'What happened?')).issues).toEqual([expect.stringContaining('was cancelled')]);
    expect((await followUp(court, id, 'Go on')).status).toBe('completed');
    const { conversation } = await court.get(`/api/edicts/${id}/memorial`);
    expect(conversation[1]).toMatchObject({ kind: 'notice', text: 'The emperor cancelled the edict.' });
  });
});

describe('review', () => {
  const reviewed = (works, censor, more = {}) =>
    testCourt({
      script: turns({ chancellor: [delegate('works', 'Build', { criteria: 'Sound' }), 'Done.'], works, censor }),
      ...more,
    });
  const heard = (court) => court.model.requests.at(-1).results[0];

  test("takes one call, since the judge is shown the user's words, the diff and the commands", async () => {
    const court = await reviewed([[write(), run('echo $((6 * 7))')], 'Built.'], [pass()]);
    expect((await court.run('Mend the dyke')).status).toBe('completed');
    const judged = court.model.requests.filter(({ official }) => official === 'censor');
    expect(judged.map(({ brief }) => brief)).toEqual([expect.stringMatching(/Mend the dyke.*echo.*ok: 42.*\+brick/s)]);
  });

  test('returns the whole result after rework', async () => {
    const verdicts = [fail('A figure is off'), pass()];
    const court = await reviewed(['North 5, South 7.', 'Fixed: South 8.'], [() => verdicts.shift()]);
    await court.run('Go');
    expect(heard(court)).toMatch(/North 5.*Fixed: South 8/s);
  });

  test('leaves no lesson from an edict that did not end well', async () => {
    const verdicts = [fail('A figure is off'), pass()];
    const chancellor = [delegate('works', 'Build', { criteria: 'Sound' }), finish('Half.', { status: 'partly' })];
    const court = await testCourt({
      script: turns({ chancellor, works: ['Built.'], censor: [() => verdicts.shift()] }),
    });
    const { id } = await court.run('Go');
    await court.restart();
    expect([await judgements(court, id), await court.events(id, 'lesson_kept')]).toEqual([
      ['1 failed by censor', '2 passed by censor'],
      [],
    ]);
  });

  test('tells what a part did before it failed every round', async () => {
    const court = await reviewed([run('echo committed > log'), 'I made a commit.'], [fail('No')]);
    await court.run('Go');
    expect(heard(court)).toMatch(/failed review 3 times.*run_command.*echo committed.*I made a commit/s);
  });

  test('ends at once when the worker says that a criterion cannot be met', async () => {
    const court = await reviewed([finish('No such data.', { status: 'partly', left: 'There is no 2019' })], []);
    expect(await court.run('Go', { tier: 'standard' })).toMatchObject({
      issues: ['works did only part of the work: There is no 2019'],
      usage: { modelCalls: 3 },
    });
  });

  test.each([
    ['says so', [call('verdict', { pass: true, checked: false, feedback: 'I could not open it' })]],
    ['failed to read', [call('read_file', { path: 'gone.md' }), pass('I could not open it')]],
  ])('is unjudged when a judge who passes it %s', async (_how, censor) => {
    const court = await reviewed(['Built.'], censor);
    const { id, issues } = await court.run('Go');
    expect([await judgements(court, id), issues]).toEqual([
      ['1 unjudged by censor'],
      [expect.stringContaining('could not open it')],
    ]);
  });
});
