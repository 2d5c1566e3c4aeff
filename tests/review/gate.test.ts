import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ASKING, call, delegate, hang, testCourt, turns, UNCONFINED, waitFor } from '../support/court.ts';
import { picture } from '../support/pictures.ts';
import { ANSWER_CHECK, approving, CHECKED_FILES, fail, judgements, pass, writeAnswer } from '../support/review.ts';

const TERMS = { criteria: 'answer.txt holds 42', check: ANSWER_CHECK };
const gated = (terms = TERMS) => [delegate('works', 'Write the answer to answer.txt', terms), 'Reported.'];
const officialsAsked = (court) => court.model.requests.map(({ official }) => official);

describe('the review gate', () => {
  it('costs a simple edict no model call and no event', async () => {
    const court = await testCourt({
      script: turns({ chancellor: [delegate('rites', 'Write the report'), 'Reported.'], rites: ['Written.'] }),
    });
    const edict = await court.run('compare Q1 revenue with last year and write a report');
    expect(edict).toMatchObject({ status: 'completed', usage: { modelCalls: 3 } });
    expect(court.court.kernel.require(edict.id).review).toBeUndefined();
  });

  it('shows the judge the last pictures that the worker saw', async () => {
    const look = (path: string) => call('read_file', { path });
    const court = await testCourt({
      files: { 'a.png': await picture('red'), 'b.png': await picture('blue') },
      script: turns({
        chancellor: gated({ criteria: 'It looks right' }),
        works: [look('a.png'), look('b.png'), writeAnswer('42'), look('a.png'), 'It looks right.'],
        censor: [pass('So it does.')],
      }),
    });
    await court.run('Mend the page');
    const { pictures, transcript } = court.model.requests.find(({ official }) => official === 'censor');
    expect(pictures).toHaveLength(2);
    expect(transcript).toMatch(/b\.png"} \(files may have changed since\)\nread_file {"path":"a\.png"}(?! \()/);
  });

  it('catches a wrong deliverable with a real check, sends it back, and passes it once it is right', async () => {
    const court = await testCourt({
      files: CHECKED_FILES,
      script: turns({
        chancellor: gated(),
        works: [writeAnswer('41'), 'All done, it is 42.', writeAnswer('42'), 'Corrected.'],
        censor: [call('read_file', { path: 'answer.txt' }), pass('It holds 42.')],
      }),
    });
    const { edict, approved } = await approving(court, 'Write the answer');

    expect(edict.status).toBe('completed');
    expect(court.read('answer.txt')).toBe('42');
    expect(approved).toEqual([]);
    expect(await judgements(court, edict.id)).toEqual(['1 failed by check', '2 passed by censor']);
    const [first, , reworking] = court.model.requests.filter(({ official }) => official === 'works');
    expect(first.brief).toContain('answer.txt holds 42');
    expect(reworking.latest).toContain('expected 42, found 41');
    // The exit code decides first: nobody was paid to judge the first round.
    expect(officialsAsked(court).indexOf('censor')).toBeGreaterThan(officialsAsked(court).lastIndexOf('works'));
    expect((await court.get('/api/quality')).total).toMatchObject({
      gates: 1,
      firstPass: 0,
      reworked: 1,
      reworkRounds: 1,
    });
  });

  it('takes back "Not reviewed" when the judge is tried again and passes the work', async () => {
    const verdicts = [{ error: { status: 400, message: 'unwell' } }, pass()];
    const court = await testCourt({
      script: turns({
        chancellor: gated({ criteria: 'It is 42' }),
        works: ['It is 42.'],
        censor: [() => verdicts.shift()],
      }),
    });
    const { id, status } = await court.run('Write the answer');
    await court.post(`/api/edicts/${id}/retry`, { assignment: 'a3' });
    expect([status, (await court.settled(id)).status]).toEqual(['completed_with_issues', 'completed']);
    expect(court.model.requests.at(-1).latest).toMatch(/again:\nIt is 42\.$/);
  });

  it('shows the worker and the emperor a failure from the middle of a long report', async () => {
    const court = await testCourt({
      settings: { review: { rounds: 2 } },
      files: {
        'check.cjs':
          "for (let n = 1; n < 400; n++) console.log(n === 150 ? 'not ok 150 flags' : 'ok ' + n + ' is equal'); process.exitCode = 1;",
      },
      script: turns({ chancellor: gated(), works: ['Done.'] }),
    });
    const { edict } = await approving(court, 'Write the answer');
    expect(court.model.requests[2].latest).toContain('ok 149 is equal\nnot ok 150 flags');
    expect(edict.issues[0]).toContain('not ok 150 flags');
  });

  it('gives the judge a fresh context and nothing to change files with', async () => {
    const court = await testCourt({
      settings: { officials: { censor: { tools: ['write_file', 'run_command'] } } },
      script: turns({
        chancellor: gated({ criteria: 'It holds 42' }),
        works: [{ text: 'PRIVATE MUSING', calls: [writeAnswer('42')] }, 'Written.'],
        censor: [writeAnswer('0'), call('verdict', { pass: true, checked: true })],
      }),
    });
    expect((await court.run('Write the answer')).status).toBe('completed');
    const [asked, refused] = court.model.requests.filter(({ official }) => official === 'censor');
    expect(asked.transcript).toMatch(/It holds 42[\s\S]*Files changed\nanswer.txt[\s\S]*Written\./);
    expect(asked.transcript).not.toContain('PRIVATE MUSING');
    expect(asked.tools).toEqual(expect.arrayContaining(['read_file', 'verdict']));
    expect(refused.results[0]).toContain('no tool named write_file');
    expect(court.read('answer.txt')).toBe('42');
  });

  it('ends hopeless work after three rounds with the issue listed, whatever the chancellor says', async () => {
    const court = await testCourt({
      files: CHECKED_FILES,
      script: turns({ chancellor: [gated()[0], 'Everything went perfectly.'], works: [writeAnswer('7'), 'Done.'] }),
    });
    const { edict } = await approving(court, 'Write the answer');
    expect(edict.status).toBe('completed_with_issues');
    expect(edict.issues).toEqual([expect.stringMatching(/works did not finish.*failed review 3 times[\s\S]*found 7/)]);
    expect(await judgements(court, edict.id)).toEqual([1, 2, 3].map((round) => `${round} failed by check`));
  });

  it('gives the work its rounds again when the emperor has it retried', async () => {
    let lenient = false;
    const court = await testCourt({
      settings: { review: { rounds: 1 } },
      script: turns({
        chancellor: gated({ criteria: 'Good' }),
        works: ['Done.'],
        censor: [() => (lenient ? pass() : fail('Bad'))],
      }),
    });
    const { id, status } = await court.run('Write the answer');
    expect(status).toBe('completed_with_issues');
    lenient = true;
    await court.post(`/api/edicts/${id}/retry`, {});
    expect((await court.settled(id)).status).toBe('completed');
    expect(await judgements(court, id)).toEqual(['1 failed by censor', '1 passed by censor']);
  });

  it.each([
    ['without its terms', {}, 'completed_with_issues'],
    ['on easier terms', { criteria: 'Anything goes' }, 'completed_with_issues'],
    ['on the same terms', { criteria: 'Strict' }, 'completed'],
  ])('judges a failed task that is given again %s', async (_how, terms, status) => {
    const verdicts = [fail('No'), pass()];
    const court = await testCourt({
      settings: { review: { rounds: 1 } },
      script: turns({
        chancellor: [gated({ criteria: 'Strict' })[0], ...gated(terms)],
        works: ['Done.'],
        censor: [() => verdicts.shift()],
      }),
    });
    expect((await court.run('Write the answer')).status).toBe(status);
  });

  it('leaves work unjudged when its check is rejected', async () => {
    const court = await testCourt({ settings: ASKING, script: turns({ chancellor: gated(), works: ['Done.'] }) });
    const id = await court.issue('Write the answer');
    await court.decide('reject');
    const edict = await court.settled(id);
    expect(edict).toMatchObject({
      status: 'completed_with_issues',
      issues: [expect.stringContaining('was not judged')],
    });
    expect(court.model.requests.at(-1).results[0]).toContain('Not reviewed');
  });

  it.each([
    ['only talks', 'Looks fine to me.', 2],
    ['cannot be reached', { error: { status: 401, message: 'Wrong key' } }, 1],
    ['reads for ever', ({ turn }) => call('list_files', { path: `folder${turn}` }), 15],
  ])('leaves work unjudged when the judge %s', async (_how, answer, calls) => {
    const court = await testCourt({
      script: turns({ chancellor: gated({ criteria: 'Good' }), works: ['Done.'], censor: [answer] }),
    });
    const edict = await court.run('Write the answer');
    expect(edict).toMatchObject({
      status: 'completed_with_issues',
      issues: [expect.stringContaining('gave no verdict')],
    });
    expect(officialsAsked(court).filter((official) => official === 'censor')).toHaveLength(calls);
  });

  it('does not take the word "false" for a pass', async () => {
    const court = await testCourt({
      settings: { review: { rounds: 1 } },
      script: turns({
        chancellor: gated({ criteria: 'Good' }),
        works: ['Done.'],
        censor: [call('verdict', { pass: 'false', feedback: 'No' })],
      }),
    });
    expect((await court.run('Write the answer')).status).toBe('completed_with_issues');
  });

  it("has someone else judge the censor's own work, and lets no worker judge", async () => {
    const court = await testCourt({
      settings: { officials: { censor: { tools: ['verdict'] } } },
      script: turns({
        chancellor: [delegate('censor', 'Inspect', { criteria: 'Thorough' }), 'Reported.'],
        censor: [pass(), 'Inspected.'],
        justice: [pass()],
      }),
    });
    const { id } = await court.run('Inspect');
    expect(await judgements(court, id)).toEqual(['1 passed by justice']);
    expect(court.model.requests[2].results).toEqual(['No work is before you for a verdict.']);
  });

  it('judges the new answer when the emperor redirects a worker during the review', async () => {
    let resolve: () => void;
    const redirected = new Promise<void>((done) => {
      resolve = done;
    });
    const court = await testCourt({
      script: turns({
        chancellor: gated({ criteria: 'Good' }),
        works: ['First try.', 'Second try.'],
        censor: [({ brief }) => (brief.includes('First try.') ? redirected.then(() => pass()) : pass('The second.'))],
      }),
    });
    const id = await court.issue('Write the answer');
    await waitFor(() => officialsAsked(court).includes('censor'));
    await court.post(`/api/edicts/${id}/guide`, { text: 'Do it differently', official: 'works' });
    resolve();
    expect((await court.settled(id)).status).toBe('completed');
    expect((await court.events(id, 'gate_judged')).map(({ payload }) => payload.feedback)).toEqual(['The second.']);
  });

  it('completes an edict exactly when every part passed, and leaves no assignment open', async () => {
    const court = await testCourt({ settings: { review: { lessons: false } } });
    const verdicts = { pass: pass(), fail: fail('No'), down: { error: { status: 401, message: 'Wrong key' } } };
    const rounds = fc.array(fc.constantFrom('pass', 'fail', 'fail', 'down'), { minLength: 3, maxLength: 3 });
    const property = fc.asyncProperty(
      fc.array(rounds, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('simple', 'standard'),
      async (parts, tier) => {
        const left = structuredClone(parts);
        court.model.script = turns({
          chancellor: [
            parts.map((_, index) => delegate('works', `Part ${index}`, { criteria: 'Good' })),
            'All is well.',
          ],
          works: ['Done.'],
          clerk: ['Helped.'],
          censor: [({ brief }) => verdicts[left[/Part (\d)/.exec(brief)[1]].shift()]],
        });
        const { id, status } = await court.run('Go', { tier });
        const allPassed = parts.every((part) => part.find((verdict) => verdict !== 'fail') === 'pass');
        expect(status).toBe(allPassed ? 'completed' : 'completed_with_issues');
        expect(Object.values(court.court.kernel.require(id).assignments).map(({ outcome }) => outcome)).not.toContain(
          'stopped',
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('asks to run a check again when a crash cut it off', async () => {
    const court = await testCourt({
      settings: UNCONFINED,
      server: 'process',
      files: {
        'check.cjs':
          "const fs = require('fs'); if (!fs.existsSync('began')) { fs.writeFileSync('began', 'yes'); setTimeout(() => {}, 20000); }",
      },
      script: turns({ chancellor: gated(), works: ['Done.'], censor: [pass()] }),
    });
    const id = await court.issue('Write the answer');
    await court.decide('approve');
    await waitFor(() => court.read('began'));
    await court.restart('SIGKILL');
    expect((await court.decide('approve')).reason).toContain('cut off');
    expect((await court.settled(id)).status).toBe('completed');
  });

  it('goes on after a restart with the same judge, and without running the check again', async () => {
    let censor = hang;
    const court = await testCourt({
      files: CHECKED_FILES,
      script: turns({ chancellor: gated(), works: [writeAnswer('42'), 'Done.'], censor: [(asked) => censor(asked)] }),
    });
    const id = await court.issue('Write the answer');
    await waitFor(() => officialsAsked(court).includes('censor'));
    censor = () => pass();
    await court.restart();
    expect((await court.settled(id)).status).toBe('completed');
    expect(await court.events(id, 'call_ordered')).toHaveLength(1);
    expect(await court.events(id, 'assignment_opened')).toHaveLength(3);
  });
});
