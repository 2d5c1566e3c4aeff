import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { call, delegate, testCourt, turns, waitFor } from '../support/court.ts';
import { approving } from '../support/review.ts';

const write = (path) => call('write_file', { path, content: 'new' });
const AS_WORKS = { official: 'works' };

async function courtWith(rules, answers, files = {}) {
  const court = await testCourt({ script: turns(answers), files });
  await court.send('PUT', '/api/constitution', { text: stringify({ rules }) });
  return court;
}

describe('the constitution', () => {
  it('acts after a restart on an event that came while the edict was paused, and only once', async () => {
    let paused = false;
    const rules = [{ id: 'look', when: { event: 'model_finished' }, action: 'approve' }];
    const court = await courtWith(rules, { works: [() => waitFor(() => paused && 'Done.')] });
    const id = await court.issue('Go', AS_WORKS);
    await waitFor(() => court.model.requests.length);
    paused = await court.post(`/api/edicts/${id}/pause`);
    await waitFor(async () => (await court.events(id, 'model_finished')).length);
    for (const status of ['paused', 'completed']) {
      await court.restart();
      await court.post(`/api/edicts/${id}/resume`);
      expect((await court.settled(id)).status).toBe(status);
    }
  });

  it('blocks by official and path, however the path is spelt, and the audit lists it', async () => {
    const rule = {
      id: 'ledger',
      when: { official: 'works', tool: '*_file', path: 'books/' },
      action: 'block',
      message: 'Hands off.',
    };
    const paths = ['books/a.csv', './x/../books/2026/b.csv', 'BOOKS/c.csv', 'alias/d.csv'];
    const court = await courtWith(
      [rule],
      { works: [[...paths, 'notes.md'].map(write), 'Done.'], rites: [write('books/e.csv'), 'Done.'] },
      { 'books/keep': '' },
    );
    symlinkSync('books', join(court.workspace, 'alias'), 'junction');

    const edict = await court.run('Go', AS_WORKS);
    expect(edict).toMatchObject({
      status: 'completed_with_issues',
      issues: ['Rule ledger blocked a step: Hands off.'],
    });
    expect([...paths, 'notes.md'].map((path) => court.read(path))).toEqual([...paths.map(() => undefined), 'new']);
    expect((await court.run('Go', { official: 'rites' })).status).toBe('completed');
  });

  it('asks for approval past a count, also within one turn', async () => {
    const rule = { id: 'few-files', when: { tool: 'write_file', count: 2 }, action: 'approve' };
    const court = await courtWith([rule], { works: [['a', 'b', 'c'].map(write), write('d'), 'Done.'] });
    const { edict, approved } = await approving(court, 'Go', AS_WORKS);
    expect(approved.map(({ args }) => args.path)).toEqual(['c', 'd']);
    expect(edict.status).toBe('completed');
    expect(await court.events(edict.id, 'rule_triggered')).toHaveLength(2);
  });

  it('warns once, and lets the edict complete', async () => {
    const rule = {
      id: 'docs',
      when: { event: 'file_changed', path: '*.md' },
      action: 'warn',
      message: 'Docs changed.',
    };
    const court = await courtWith([rule], { works: [['a.md', 'sub/b.md'].map(write), 'Done.'] });
    const { id, status } = await court.run('Go', AS_WORKS);
    expect(status).toBe('completed');
    expect((await court.events(id, 'audit_closed'))[0].payload).toMatchObject({
      issues: [],
      warnings: ['Rule docs warned: Docs changed.'],
    });
  });

  it('pauses once when a cost is passed, before the next step', async () => {
    const court = await courtWith([{ id: 'dear', when: { tokens: 200 }, action: 'approve' }], {
      works: [write('a'), write('b'), write('c'), 'Done.'],
    });
    const { id, status } = await court.run('Go', AS_WORKS);
    expect([status, court.read('a'), court.read('b')]).toEqual(['paused', 'new', undefined]);
    await court.post(`/api/edicts/${id}/resume`);
    expect((await court.settled(id)).status).toBe('completed');
  });

  it('ends an edict on a blocked event, counting across a restart', async () => {
    const rule = {
      id: 'small-court',
      when: { event: 'assignment_opened', count: 2 },
      action: 'block',
      message: 'Too many.',
    };
    const court = await courtWith([rule], {
      chancellor: [delegate('rites', 'One'), call('ask_emperor', { question: 'More?' }), delegate('war', 'Two')],
      rites: ['Done.'],
    });
    const id = await court.issue('Go');
    await expect.poll(() => court.get('/api/questions')).toHaveLength(1);
    await court.restart();
    await court.post(`/api/edicts/${id}/guide`, { text: 'Yes' });
    expect(await court.settled(id)).toMatchObject({ status: 'rejected', issues: ['Rule small-court: Too many.'] });
  });

  it('holds a check to the same rules as any command', async () => {
    const rule = { id: 'no-make', when: { command: '^make\\b' }, action: 'block' };
    const court = await courtWith([rule], {
      chancellor: [delegate('works', 'Build', { check: 'make test' }), 'Reported.'],
      works: ['Done.'],
    });
    const { issues } = await court.run('Go');
    expect(issues).toEqual([expect.stringContaining('was not judged'), expect.stringContaining('no-make')]);
  });

  it('cannot be changed by an official, even from a workspace that holds the data folder', async () => {
    const court = await courtWith([], { works: [write('home/constitution.yaml'), 'Done.'] });
    await court.run('Go', { ...AS_WORKS, workspace: court.root });
    expect(court.model.requests.at(-1).results[0]).toContain("the court's own data");
    expect(readFileSync(join(court.home, 'constitution.yaml'), 'utf8')).toBe('rules: []\n');
  });

  it('has built-in rules, which can be turned off', async () => {
    const answers = { works: [call('run_command', { command: 'git push origin main --force' }), 'Done.'] };
    const court = await courtWith([{ id: 'publishing', action: 'off' }], answers);
    await court.issue('Go', AS_WORKS);
    expect((await court.decide('reject')).reason).toContain('lost-history');
    expect((await court.get('/api/constitution')).rules.map(({ id }) => id)).not.toContain('publishing');
  });

  it.each([
    ['rules:\n  - id: a\n    when: { event: file_chnged }\n    action: warn', /line 3.*no type of event/],
    ['rules:\n  - id: a\n    when: { command: "(" }\n    action: warn', /line 3.*Invalid regular expression/],
    ['rules:\n  - id: a\n    action: block', /line 2.*at least one condition/],
  ])('refuses a faulty file by its line, and keeps the rules in force', async (text, message) => {
    const court = await courtWith([{ id: 'kept', when: { tool: 'fetch_url' }, action: 'block' }], {});
    const { status, body } = await court.request('PUT', '/api/constitution', { text });
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(message)]);
    expect((await court.get('/api/constitution')).rules.at(-1).id).toBe('kept');
  });

  it('takes no edict while its file has never been readable, and goes on once that is mended', async () => {
    const court = await testCourt({ server: 'none' });
    const file = join(court.home, 'constitution.yaml');
    writeFileSync(file, 'rules: [');
    await court.start();
    expect((await court.request('POST', '/api/edicts', { text: 'Hello' })).body.error.message).toContain(
      'constitution.yaml, line 1',
    );
    writeFileSync(file, '\ufeffrules:\r\n  - id: a\r\n    when: { tool: Fetch_URL }\r\n    action: Block\r\n');
    await expect.poll(async () => (await court.get('/api/constitution')).problem).toBeNull();
    expect((await court.run('Hello')).status).toBe('completed');
  });
});
