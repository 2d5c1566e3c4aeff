import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { call, testCourt, turns } from '../support/court.ts';

const skill = (name: string) => `---\nname: ${name}\ndescription: Use for ${name}.\n---\nThe steps of ${name}.\n`;
const FILES = {
  'pack/seals/SKILL.md': skill('seals'),
  'pack/seals/refs/ink.md': 'Cinnabar.',
  'pack/bad/SKILL.md': 'No header.',
};

test('a skill costs its official one line until it is loaded, and costs others nothing', async () => {
  const load = (args: object) => call('load_skill', args);
  const script = turns({
    rites: [
      [
        load({ name: 'seals' }),
        load({ name: 'seals', file: 'refs/ink.md' }),
        load({ name: 'seals', file: '../../court.yaml' }),
        load({ name: 'review-changes' }),
      ],
      'Sealed.',
    ],
    works: ['Built.'],
  });
  const court = await testCourt({ script, files: FILES });
  symlinkSync(join(court.home, 'court.yaml'), join(court.workspace, 'pack/seals/link.md'));
  expect(await court.post('/api/skills/install', { source: 'pack' })).toMatchObject({
    installed: ['seals'],
    skipped: [{ path: join('bad', 'SKILL.md'), reason: expect.stringContaining('header') }],
  });
  expect(await court.get('/api/skills/seals')).toMatchObject({ files: ['refs/ink.md'] });
  await court.send('PUT', '/api/officials/rites/skills/seals');

  await court.run('Seal it', { official: 'rites' });
  await court.run('Build it', { official: 'works' });
  const [before, after, other] = court.model.requests;
  expect(before.system).toContain('- seals: Use for seals.');
  expect(before.system + before.transcript).not.toContain('The steps');
  expect(after.results).toEqual([
    expect.stringMatching(/^The steps of seals\.[\s\S]*refs\/ink\.md/),
    'Cinnabar.',
    expect.stringContaining('has no file'),
    expect.stringContaining('You have no skill'),
  ]);
  expect(other.system + other.tools).not.toMatch(/skill/i);
});

test('installs from a git URL, and replaces only when told to', async () => {
  const court = await testCourt({ files: FILES });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: court.workspace,
    });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Skills');
  const source = pathToFileURL(court.workspace).href;
  expect(await court.post('/api/skills/install', { source })).toMatchObject({ installed: ['seals'] });
  expect((await court.request('POST', '/api/skills/install', { source })).body.error.message).toContain(
    'already installed',
  );
  expect(await court.post('/api/skills/install', { source, replace: true })).toMatchObject({ installed: ['seals'] });
  expect(
    (await court.request('POST', '/api/skills/install', { source: `${source}/none` })).body.error.message,
  ).toContain('git could not');
});

test('an SOP is saved as a skill, and removing it takes back its grants', async () => {
  const court = await testCourt();
  const sop = { name: '发布 SOP', description: 'Use when: releasing', body: '1. Test.\n---\n2. Tag.' };
  expect(await court.post('/api/skills', sop)).toEqual({ name: '发布-sop' });
  expect(await court.get('/api/skills/发布-sop')).toMatchObject({ description: sop.description, body: sop.body });
  expect((await court.request('POST', '/api/skills', sop)).status).toBe(409);
  await court.send('PUT', '/api/officials/war/skills/发布-sop');
  await court.send('DELETE', '/api/skills/发布-sop');
  expect(court.court.settings.current.officials.war?.skills).toBeUndefined();
});

test('the bundled skills are sound, and a broken one is listed with its cause', async () => {
  const court = await testCourt();
  mkdirSync(join(court.home, 'skills/mute'), { recursive: true });
  writeFileSync(join(court.home, 'skills/mute/SKILL.md'), '---\nname: mute\n---\n');
  const skills = await court.get('/api/skills');
  expect(skills.filter(({ problem }) => problem)).toMatchObject([
    { name: 'mute', problem: expect.stringContaining('no description') },
  ]);
  expect(skills).toContainEqual(expect.objectContaining({ name: 'review-changes', bundled: true }));
  expect((await court.request('DELETE', '/api/skills/review-changes')).status).toBe(409);
});

test('a published skill installs with a long description, and an edit keeps its header, files and grants', async () => {
  const header = `name: report\nargument-hint: [month] [region]\ndescription: ${'Use it. '.repeat(300)}`;
  const court = await testCourt({ files: { 'a/SKILL.md': `---\n${header}\n---\nCount.`, 'a/notes.md': 'Notes.' } });
  await court.post('/api/skills/install', { source: 'a' });
  await court.send('PUT', '/api/officials/war/skills/report');
  const edited = { name: 'tally', description: 'Use to tally.', body: 'Count twice.' };
  await court.send('PUT', '/api/skills/report', edited);
  expect(await court.get('/api/skills/tally')).toEqual({ ...edited, files: ['notes.md'] });
  expect((await court.request('GET', '/api/skills/report')).status).toBe(404);
  expect(readFileSync(join(court.home, 'skills/tally/SKILL.md'), 'utf8')).toContain('argument-hint: [month] [region]');
  expect(court.court.settings.current.officials.war.skills).toEqual(['tally']);
});

test('a built-in skill is replaced only by editing it, and comes back when the copy is removed', async () => {
  const court = await testCourt();
  const original = await court.get('/api/skills/review-changes');
  const mine = { name: 'Review Changes', description: 'Mine.', body: 'Look.' };
  expect((await court.request('POST', '/api/skills', mine)).body.error.message).toContain('built-in');
  await court.send('PUT', '/api/officials/war/skills/review-changes');
  await court.send('PUT', '/api/skills/review-changes', mine);
  expect((await court.get('/api/skills/review-changes')).body).toBe('Look.');
  await court.send('DELETE', '/api/skills/review-changes');
  expect(await court.get('/api/skills/review-changes')).toEqual(original);
  expect(court.court.settings.current.officials.war.skills).toEqual(['review-changes']);
});
