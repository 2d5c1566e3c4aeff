import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { stageRestore } from '../../server/backup/restore.ts';
import { problemOf } from '../../server/errors.ts';
import { journalPath } from '../../server/home.ts';
import { verifyJournal } from '../../server/journal/verify.ts';
import { packagePath } from '../../server/package.ts';
import { calendarValues } from '../../shared/blanks.ts';
import { AS_FACTS, catalogue, fact, format, LANGUAGES } from '../../shared/facts/index.ts';
import { call, delegate, testCourt, turns } from '../../tests/support/court.ts';
import { fail } from '../../tests/support/review.ts';
import { courtStore } from '../store/court.ts';
import { shipped } from './shipped.ts';
import { translate } from './words.ts';

beforeEach(() => courtStore.setState({ language: 'zh-Hans' }));

const asPage = async (court, path, init = {}) =>
  (await fetch(court.url + path, { ...init, headers: { authorization: `Bearer ${court.token}`, ...AS_FACTS } })).json();

test('every message is well formed, is translated, and uses only the parameters of its English', () => {
  for (const [code, text] of Object.entries(catalogue)) {
    const values = Object.fromEntries([...text[0].matchAll(/\{(\w+)[,}]/g)].map(([, name]) => [name, 1]));
    for (const language of LANGUAGES) expect(() => format(text, language, values), code).not.toThrow();
    if (/[a-z]/.test(text[0].replace(/\{\w+\}/g, '')))
      for (const one of text.slice(1)) expect(one, code).toMatch(/\p{sc=Han}/u);
  }
});

test('no code is in two files, where one message would hide the other', async () => {
  const files = readdirSync(packagePath('shared/facts')).filter((name) => !/^index\.|\.test\./.test(name));
  const modules = await Promise.all(files.map((name) => import(packagePath(`shared/facts/${name}`))));
  const codes = modules.flatMap(Object.values).flatMap(Object.keys);
  expect(codes.sort()).toEqual(Object.keys(catalogue).sort());
});

test('a refusal that can reach the page is not written out in English', () => {
  // These speak only to a terminal or to a model.
  const english = /^(app|home|cli|backup|journal|vault.tools)\b|\.test\./;
  const written = readdirSync(packagePath('server'), { recursive: true })
    .filter((name) => name.endsWith('.ts') && !english.test(name))
    .filter((name) =>
      /new CourtError\(\s*'\w+',\s*['"`]/.test(readFileSync(join(packagePath('server'), name), 'utf8')),
    );
  expect(written).toEqual([]);
});

test('a refusal keeps its English for programs, and is told to the user in their words', async () => {
  const court = await testCourt();
  const refusalOf = async (body) =>
    (await asPage(court, '/api/edicts', { method: 'POST', body: JSON.stringify(body) })).error;
  const blank = await refusalOf({ text: ' ' });
  expect([blank.message, translate(blank.facts.message)]).toEqual(['text: is empty', '内容不能为空。']);
  const stranger = await refusalOf({ text: '修桥', official: 'nobody' });
  expect([stranger.message, translate(stranger.facts.message)]).toEqual([
    'There is no official "nobody".',
    '没有官员“nobody”。',
  ]);
});

test('the API gives English with the code beside it, and leaves the arguments of a call alone', async () => {
  const args = { command: 'echo 1', note: fact('highRisk') };
  const court = await testCourt({
    script: () => call('appoint_official', { id: 'cook', work: 'Cooks', instructions: '', ...args }),
  });
  await court.issue('Appoint a cook');
  expect(await court.approvals()).toMatchObject([
    { reason: 'The official stays until you dismiss them.', facts: { reason: { code: 'officialStays' } }, args },
  ]);
});

test('what format 1 stored in English is told in Chinese, and its chain keeps its hashes', async () => {
  const court = await testCourt({ server: 'none' });
  await stageRestore(court.home, packagePath('tests/formats/1.tar.gz'));
  await court.start();
  const [{ reason }] = await asPage(court, '/api/approvals');
  const [{ id }] = (await court.get('/api/edicts?status=failed')).summaries;
  const { issues } = await asPage(court, `/api/edicts/${id}`);
  expect([reason, ...issues].map(translate)).toEqual(['将在沙箱中执行命令', '服务商“local”拒绝了请求。(400: Refused)']);
  expect(verifyJournal(journalPath(court.home)).ok).toBe(true);
  await court.send('DELETE', `/api/edicts/${id}`);
  expect(verifyJournal(journalPath(court.home)).ok).toBe(true);
});

test.each([
  [401, 'Incorrect key', '服务商“local”拒绝了 LOCAL_KEY 中的密钥。请在设置页填入有效的密钥，或修改该变量。(401)'],
  [
    404,
    'model not found',
    '服务商“local”没有模型“scripted”。请在设置页或 court.yaml 中另选一个。(404: model not found)',
  ],
])('a part that fails with a %i is told in Chinese, with its cause', async (status, message, cause) => {
  const court = await testCourt({
    provider: { apiKeyEnv: 'LOCAL_KEY' },
    env: { LOCAL_KEY: 'a-wrong-key-0123' },
    script: turns({ chancellor: [delegate('works', '修桥'), '办完了。'], works: [{ error: { status, message } }] }),
  });
  const { id } = await court.run('修桥', { tier: 'simple' });
  const { issues } = await asPage(court, `/api/edicts/${id}/memorial`);
  expect(issues.map(translate)).toEqual([`工部未能办完“修桥”：${cause}`]);
});

test('a muster, its reviews, its changes and its audit leave no English', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [delegate('works', '修桥', { criteria: '能过人' }), '办完了。'],
      works: ['修好了。'],
      clerk: ['不知道。'],
      censor: [fail('桥是断的。')],
    }),
  });
  const { id } = await court.run('修桥', { tier: 'standard' });
  const { issues, conversation, assignments } = await asPage(court, `/api/edicts/${id}/memorial`);
  const notes = Object.values(assignments).flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'note'));
  const lines = [...issues, ...[...conversation, ...notes].map(({ text }) => text)].map(translate);
  expect(lines).toContain('兵部接替工部：工部各轮审查皆未通过。');
  expect(lines.filter((line) => /[a-z]{3}/i.test(line))).toEqual([]);
});

test('a spent budget is told in Chinese', async () => {
  const court = await testCourt({ settings: { budget: { modelCalls: 2 } }, script: () => call('list_files') });
  const { id } = await court.run('看看');
  const { pause } = await asPage(court, `/api/edicts/${id}/memorial`);
  expect(translate(pause.reason)).toBe('预算（2 次模型调用）已用完。追加预算即可继续。');
});

test('faults in court.yaml, the constitution, a protocol and a schedule are told in Chinese', async () => {
  const court = await testCourt();
  const refusalOf = async (path, body) =>
    translate((await asPage(court, path, { method: 'PUT', body: JSON.stringify(body) })).error.facts.message);
  const { text: base } = await court.get('/api/settings/file');
  expect(await refusalOf('/api/settings/file', { base, text: 'budget:\n  usd: lots\nModle: a' })).toBe(
    'court.yaml 第 2 行：budget.usd：应为数字\ncourt.yaml 第 3 行：Modle：没有这项设置，请检查拼写、大小写和缩进',
  );
  expect(await refusalOf('/api/constitution', { text: 'rules: [{ id: a, action: block }]' })).toBe(
    'constitution.yaml 第 1 行：rules.0.when：规则至少要有一个条件',
  );
  expect(await refusalOf('/api/protocols/mine', { text: 'hats:\n  a: { triggers: [go] }' })).toMatch(
    /^章程无法使用：.*mine\.yml 第 2 行：角色“a”没有名称$/,
  );
  expect(await refusalOf('/api/schedules/daily', { cron: '0 8 * * *', text: '翻译{{文件}}' })).toBe(
    '届时无人填写：文件。请为每一项设定默认值。',
  );
});

test('the shipped protocols, hats and skills have Chinese names and descriptions', async () => {
  const court = await testCourt();
  const texts = (await court.get('/api/skills')).map(({ description }) => description);
  for (const { id } of await court.get('/api/protocols')) {
    const { text } = await court.get(`/api/protocols/${id}`);
    const { hats, ...protocol } = parse(text);
    for (const { name, description } of [protocol, ...Object.values(hats)]) texts.push(name, description);
  }
  expect(texts).toContain('Builder');
  expect(texts.map(shipped).filter((text) => /[a-z]/i.test(text))).toEqual([]);
});

test("a broken skill, a schema's own message and a system's error are told in Chinese", async () => {
  const court = await testCourt();
  mkdirSync(join(court.home, 'skills/bare'), { recursive: true });
  writeFileSync(join(court.home, 'skills/bare/SKILL.md'), 'No header');
  const { problem } = (await asPage(court, '/api/skills')).find(({ name }) => name === 'bare');
  expect(translate(problem)).toBe('无法使用：开头没有夹在两行 --- 之间的文件头。');
  const { error } = await asPage(court, '/api/officials/X!', { method: 'PUT', body: '{}' });
  expect(translate(error.facts.message)).not.toMatch(/[a-z]/i);
  const missing = await readFile(join(court.home, 'none')).catch(problemOf);
  expect(translate(missing)).toMatch(/^找不到文件或文件夹（ENOENT/);
  expect(translate(problemOf(new Error('Boom')))).toBe('出错了（Boom）');
});

test.each([
  ['今天是{{weekday}}', '星期四'],
  ['Today is {{weekday}}', 'Thursday'],
])('the weekday in "%s" is %s', (template, weekday) => {
  expect(calendarValues(template, 0, 'UTC').weekday).toBe(weekday);
});

test('a parameter is never read as a message, and in English only the ids become names', () => {
  courtStore.setState({ language: 'en' });
  expect(translate(fact('memberAdded', { member: 'clerk/frontend', cause: "{member} '{' <b>" }))).toBe(
    "Clerk · front end joins the team: {member} '{' <b>",
  );
});
