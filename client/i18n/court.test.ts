import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { packagePath } from '../../server/package.ts';
import { call, delegate, testCourt, turns } from '../../tests/support/court.ts';
import { fail } from '../../tests/support/review.ts';
import { courtStore } from '../store/court.ts';
import { SENTENCES, translate } from './court.ts';

beforeEach(() => courtStore.setState({ language: 'zh-Hans' }));

test('the server still words each sentence as the catalogue has it', () => {
  const source = ['server', 'shared', 'assets']
    .flatMap((folder) =>
      readdirSync(packagePath(folder), { recursive: true }).map((name) => join(packagePath(folder), name)),
    )
    .filter((path) => /(?<!\.test)\.(ts|ya?ml)$/.test(path))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
  // The server puts some sentences together from clauses, so each clause is looked for by itself.
  const clauses = SENTENCES.flatMap(([english]) => english.split(/\{\w+\}|[.,:"`()\n]|(?<=, or) |(?<=ed) (?=by )/));
  expect(clauses.map((clause) => clause.trim()).filter((clause) => !source.includes(clause))).toEqual([]);
});

test('a translation uses only the parts that its sentence has', () => {
  const strays = SENTENCES.flatMap(([english, ...others]) =>
    (others.join().match(/\{\w+\}/g) ?? []).filter((part) => !english.includes(part)),
  );
  expect(strays).toEqual([]);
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
  const { issues } = await court.get(`/api/edicts/${id}/memorial`);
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
  const { issues, conversation, assignments } = await court.get(`/api/edicts/${id}/memorial`);
  const notes = Object.values(assignments).flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'note'));
  const lines = [...issues, ...[...conversation, ...notes].map(({ text }) => text)].map(translate);
  expect(lines).toContain('兵部接替工部：工部各轮审查皆未通过。');
  expect(lines.filter((line) => /[a-z]{3}/i.test(line))).toEqual([]);
});

test('a spent budget is told in Chinese', async () => {
  const court = await testCourt({ settings: { budget: { modelCalls: 2 } }, script: () => call('list_files') });
  const { id } = await court.run('看看');
  const { pause } = await court.get(`/api/edicts/${id}/memorial`);
  expect(translate(pause.reason)).toBe('预算（2 次模型调用）已用完。追加预算即可继续。');
});

test("a sentence that is not known, and a judge's own words, stay as they are", () => {
  expect(translate('Something new. The edict ended.')).toBe('Something new. The edict ended.');
  expect(translate('Not passed. The edict ended. {text} $&')).toBe('未通过。The edict ended. {text} $&');
});

test('in English only the ids become names', () => {
  courtStore.setState({ language: 'en' });
  expect(translate('clerk/frontend joins the team: Checks keep failing. (x)')).toBe(
    'Clerk · front end joins the team: Checks keep failing. (x)',
  );
});
