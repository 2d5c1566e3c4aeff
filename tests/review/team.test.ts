import { describe, expect, it } from 'vitest';
import { memberId } from '../../shared/review.ts';
import { call, delegate, testCourt, turns } from '../support/court.ts';
import { ANSWER_CHECK, approving, CHECKED_FILES, fail, judgements, pass, writeAnswer } from '../support/review.ts';

const SHOP = 'Build a shop with product pages, a cart, Stripe checkout and order history. No login.';
const STANDARD = { tier: 'standard' };
const part = (official = 'works', more = {}) =>
  delegate(official, 'Write the answer', { criteria: 'It is 42', ...more });
const requestsOf = (court, who) => court.model.requests.filter(({ official }) => official === who);

describe('POST /api/muster', () => {
  it('sizes a brief and gives each member a reason, with no model call', async () => {
    const court = await testCourt();
    const muster = await court.post('/api/muster', { text: SHOP });
    expect(muster).toMatchObject({
      tier: 'standard',
      override: false,
      needs: ['frontend', 'api', 'database', 'payments'],
    });
    expect(muster.team.find(({ official }) => official === 'works').reason).toContain('payments ("stripe")');
    expect(court.model.requests).toEqual([]);
    expect((await court.request('POST', '/api/muster', { text: ' ' })).status).toBe(400);
  });

  it("draws on the workspace's stack and the vault, but not for what the brief rules out", async () => {
    const court = await testCourt({ files: { Dockerfile: '', 'package.json': '{"dependencies":{"keycloak":"1"}}' } });
    await court.post('/api/memories', [{ text: 'The shop checkout is tested with Playwright.', category: 'project' }]);
    const clerksFor = async (text) =>
      (await court.post('/api/muster', { text, tier: 'enterprise' })).team.map(
        (member) => `${memberId(member)} ${member.source}`,
      );
    expect(await clerksFor('Restyle the shop page. No API, database or login.')).toContain('clerk/testing vault');
    const { team } = await court.post('/api/muster', { text: 'Restyle the page. No login.', tier: 'complex' });
    expect(team).toContainEqual(
      expect.objectContaining({ title: 'deployment', reason: 'The workspace has Dockerfile.' }),
    );
    expect(team.map(memberId)).not.toContain('clerk/auth');
  });

  it('takes the tier from the edict first, then from VERMILION_COMPLEXITY', async () => {
    const court = await testCourt({ env: { VERMILION_COMPLEXITY: ' Complex ' } });
    expect(await court.post('/api/muster', { text: 'Hello' })).toMatchObject({
      tier: 'complex',
      confidence: 1,
      override: true,
    });
    expect((await court.post('/api/muster', { text: SHOP, tier: 'simple' })).tier).toBe('simple');
  });

  it('refuses to start with a tier that does not exist', async () => {
    const court = await testCourt({ server: 'none', env: { VERMILION_COMPLEXITY: 'huge' } });
    await expect(court.start()).rejects.toThrow('VERMILION_COMPLEXITY is "huge"');
  });
});

describe('three tiers', () => {
  it('reviews a part without criteria against its task, from a standard edict up', async () => {
    const court = await testCourt({
      script: turns({
        chancellor: [delegate('works', 'Write the answer'), 'Reported.'],
        works: ['Done.'],
        censor: [pass()],
      }),
    });
    expect((await court.run(SHOP, STANDARD)).status).toBe('completed');
    const [briefed] = requestsOf(court, 'chancellor');
    expect(briefed.brief).toContain('works (frontend, api, database, payments)');
    expect(requestsOf(court, 'censor')).toHaveLength(1);
  });

  it('lists the parts that were refused and never sent again', async () => {
    const bare = [delegate('mason', 'Build it'), delegate('poet', 'Describe it')];
    const court = await testCourt({
      script: turns({ chancellor: [bare, part(), 'All done.'], works: ['Done.'], censor: [pass()] }),
    });
    expect(await court.run(SHOP)).toMatchObject({
      status: 'completed_with_issues',
      issues: [expect.stringContaining('Nobody was given "Describe it"')],
    });
  });

  it('has the historian scout a complex edict, read-only, before the chancellor plans', async () => {
    const court = await testCourt({
      files: { 'notes.md': 'Tests run with make check' },
      script: turns({
        historian: [call('read_file', { path: 'notes.md' }), ({ results }) => results[0]],
        chancellor: ['Planned.'],
      }),
    });
    await court.run('Go', { tier: 'complex' });
    expect(court.model.requests.map(({ official }) => official)).toEqual(['historian', 'historian', 'chancellor']);
    expect(court.model.requests[0].tools).not.toContain('fetch_url');
    expect(court.model.requests[2].transcript).toContain('Tests run with make check');
  });

  it('musters when a follow-up turns small talk into real work', async () => {
    const chancellor = ['Morning.', part('works', { size: 'standard' }), 'Reported.'];
    const court = await testCourt({ script: turns({ chancellor, works: ['Done.'], censor: [pass()] }) });
    const { id } = await court.run('Good morning');
    for (const text of [SHOP, 'Thanks']) {
      await court.post(`/api/edicts/${id}/follow-up`, { text });
      await court.settled(id);
    }
    expect((await court.events(id, 'team_mustered')).map(({ payload }) => payload.tier)).toEqual(['standard']);
  });

  it('lets a minister split a part among clerks, who are reviewed and dismissed once each', async () => {
    const clerk = (title) => delegate('clerk', `Do the ${title}`, { criteria: 'Done well', title });
    const court = await testCourt({
      script: turns({
        chancellor: [part(), 'Reported.'],
        works: [[clerk('payments'), clerk('database')], 'Joined.'],
        clerk: [delegate('rites', 'Do it for me', { criteria: 'Any' }), 'Done.'],
        censor: [pass()],
      }),
    });
    const { id, status } = await court.run(SHOP, STANDARD);
    expect(status).toBe('completed');
    expect(requestsOf(court, 'rites')).toEqual([]);
    const ids = async (type) => (await court.events(id, type)).map(({ payload }) => payload.assignment).sort();
    expect(await ids('assignment_finished')).toEqual(await ids('assignment_opened'));
    const { byMember } = await court.get('/api/quality');
    expect(byMember.map(({ member }) => member).sort()).toEqual(['clerk/database', 'clerk/payments', 'works']);
  });

  it('lets a minister delegate without criteria', async () => {
    const works = [delegate('clerk', 'Do the payments'), 'Joined.'];
    const court = await testCourt({
      script: turns({ chancellor: [part(), 'Reported.'], works, clerk: ['Paid.'], censor: [pass()] }),
    });
    expect((await court.run(SHOP, STANDARD)).status).toBe('completed');
    expect(requestsOf(court, 'works')[1].results[0]).toContain('Paid.');
  });

  it('holds delegation to the matrix', async () => {
    const court = await testCourt({
      settings: { delegation: { chancellor: ['rites'] } },
      script: turns({
        chancellor: [[delegate('war', 'March'), delegate('rites', 'Write')], 'Reported.'],
        rites: ['Written.'],
      }),
    });
    await court.run('Go');
    expect(court.model.requests.at(-1).results).toEqual([
      'chancellor may not delegate to war. You may delegate to: rites.',
      'Written.',
    ]);
  });

  it('starts no work until the emperor has approved a plan', async () => {
    const propose = (plan) => call('propose_plan', { plan });
    const court = await testCourt({
      settings: { review: { approvePlan: true } },
      script: turns({
        chancellor: [
          delegate('works', 'Rush'),
          propose('Plan A'),
          delegate('works', 'Rush'),
          propose('Plan B'),
          delegate('works', 'Build'),
          'Built.',
        ],
        works: ['Done.'],
      }),
    });
    const id = await court.issue('Go');
    expect((await court.decide('reject', { reason: 'Too dear' })).preview.text).toBe('Plan A');
    await court.approvals();
    expect(requestsOf(court, 'works')).toEqual([]);
    await court.decide('approve');
    expect((await court.settled(id)).status).toBe('completed');
    expect(requestsOf(court, 'works').map(({ brief }) => brief)).toEqual(['Build']);
  });
});

describe('giving up', () => {
  it('ends an edict as rejected when no plan for it was approved', async () => {
    const court = await testCourt({
      settings: { review: { approvePlan: true } },
      script: turns({ chancellor: [call('propose_plan', { plan: 'Plan A' }), 'Then I will leave it.'] }),
    });
    const id = await court.issue('Go');
    await court.decide('reject');
    expect(await court.settled(id)).toMatchObject({ status: 'rejected', reply: 'Then I will leave it.' });
  });

  it('refuses a task that has twice failed every round', async () => {
    const court = await testCourt({
      settings: { review: { rounds: 1 } },
      script: turns({
        chancellor: [part(), part('war'), part('rites'), 'It cannot be done.'],
        works: ['No.'],
        war: ['No.'],
        censor: [fail('No')],
      }),
    });
    expect((await court.run('Go')).status).toBe('completed_with_issues');
    expect(court.model.requests.at(-1).results[0]).toContain('Tell the user');
  });
});

describe('adjusting the team', () => {
  it('calls in a specialist when the check keeps failing, and the minister goes on with their work', async () => {
    const court = await testCourt({
      files: CHECKED_FILES,
      script: turns({
        chancellor: [
          delegate('works', 'Get the answer from the SQL table', { criteria: 'It is 42', check: ANSWER_CHECK }),
          'Reported.',
        ],
        works: [writeAnswer('41'), 'Done.'],
        clerk: [call('edit_file', { path: 'answer.txt', old: '41', new: '42' }), 'It was off by one.'],
        censor: [pass()],
      }),
    });
    const { edict } = await approving(court, 'Go', STANDARD);
    expect(await judgements(court, edict.id)).toEqual(['1 failed by check', '2 failed by check', '3 passed by censor']);
    const [{ payload }] = await court.events(edict.id, 'team_adjusted');
    expect(payload).toMatchObject({ action: 'add', signal: 'checks', member: { title: 'database' } });
    expect(requestsOf(court, 'works').at(-1).latest).toContain('It was off by one.');
    expect(edict.status).toBe('completed');
  });

  it('has tests added when a check passes with low coverage, and judges the work again', async () => {
    const court = await testCourt({
      files: { 'cover.cjs': "console.log('All files | ' + (require('fs').existsSync('a.test.js') ? 91 : 35) + ' |')" },
      script: turns({
        chancellor: [part('works', { check: 'node cover.cjs' }), 'Reported.'],
        works: ['Done.'],
        clerk: [call('write_file', { path: 'a.test.js', content: '' }), 'Added tests.'],
        censor: [pass()],
      }),
    });
    const { edict } = await approving(court, 'Go', STANDARD);
    expect((await court.events(edict.id, 'gate_judged')).map(({ payload }) => payload.coverage)).toEqual([35, 91]);
    expect((await court.get('/api/quality')).total.gates).toBe(1);
  });

  it('checks the work again when a specialist changed it and left no report', async () => {
    const court = await testCourt({
      settings: { review: { rounds: 1 } },
      files: {
        'cover.cjs': "console.log('All files | 35 |'); process.exitCode = +require('fs').existsSync('a.test.js')",
      },
      script: turns({
        chancellor: [part('works', { check: 'node cover.cjs' }), 'Reported.'],
        works: ['Done.'],
        clerk: [
          call('write_file', { path: 'a.test.js', content: 'broken' }),
          { error: { status: 400, message: 'unwell' } },
        ],
        censor: [pass()],
      }),
    });
    const { edict } = await approving(court, 'Go', STANDARD);
    expect(await judgements(court, edict.id)).toEqual(['1 passed by censor', '1 failed by check']);
    expect(edict.status).toBe('completed_with_issues');
  });

  it('sizes an edict together with a follow-up that came while it waited', async () => {
    const court = await testCourt();
    await court.post('/api/court/adjourn');
    const id = await court.issue(SHOP, STANDARD);
    await court.post(`/api/edicts/${id}/follow-up`, { text: 'In red, please' });
    await court.post('/api/court/open');
    await court.settled(id);
    expect(await court.events(id, 'team_mustered')).toMatchObject([
      { payload: { needs: expect.arrayContaining(['payments']) } },
    ]);
  });

  it('replaces a minister who fails every round, and sends their work to the substitute', async () => {
    const court = await testCourt({
      script: turns({
        chancellor: [part(), part(), part('war'), 'Reported.'],
        works: ['Wrong.'],
        clerk: ['No idea.'],
        war: ['Right.'],
        censor: [({ brief }) => (brief.includes('Right.') ? pass() : fail('It is wrong.'))],
      }),
    });
    const { id, status } = await court.run('Go', STANDARD);
    const changes = (await court.events(id, 'team_adjusted')).map(({ payload }) => [payload.action, payload.signal]);
    expect(changes).toEqual([
      ['add', 'reviews'],
      ['replace', 'failing'],
    ]);
    expect(requestsOf(court, 'chancellor')[2].results[0]).toContain('Delegate to war instead');
    expect(status).toBe('completed');
  });

  it('ranks by the pass rates on record, also after a restart', async () => {
    const court = await testCourt({
      settings: { review: { rounds: 1 } },
      script: turns({
        chancellor: [[part('war'), part('war'), part('war')], 'Reported.'],
        war: ['Wrong.'],
        censor: [fail('No')],
      }),
    });
    const owner = async () => (await court.post('/api/muster', { text: 'Write a Dockerfile' })).team[1].official;
    expect(await owner()).toBe('war');
    await court.run('Go');
    await court.restart();
    expect(await owner()).toBe('works');
  });
});
