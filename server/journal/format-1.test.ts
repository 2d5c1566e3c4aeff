import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catalogue, inEnglish, inLanguage } from '../../shared/facts/index.ts';
import { packagePath } from '../package.ts';
import { factOf } from './format-1.ts';

const wordings = JSON.parse(readFileSync(packagePath('assets/format-1-sentences.json'), 'utf8'));

test('each old sentence gets a code that the catalogue still has, with the same parameters', () => {
  const namesIn = (text) => new Set(text.match(/\{\w+\}/g));
  for (const [code, wording] of Object.entries(wordings)) {
    expect(factOf(wording.replace(/\{(\w+)\}/g, (_, name) => (name === 'tier' ? 'complex' : '7'))).code).toBe(code);
    expect(namesIn(catalogue[code][0]), code).toEqual(namesIn(wording));
  }
});

test.each([
  ['works did not finish "修桥": The model gave no answer.', 'works未能办完“修桥”：模型没有作答。'],
  ['The budget of 2 model calls is spent. Resume to grant it again.', '预算（2 次模型调用）已用完。追加预算即可继续。'],
  ['Rule mine: Ask me {first}. Resume to go on.', '律令 mine：Ask me {first}. Resume to go on.'],
  ['Sized as complex by the emperor. Needs: api, auth.', '由皇上定为complex规模。所需专长：api、auth。'],
  ['Something new. The edict ended.', 'Something new. The edict ended.'],
])('%s keeps its English and gains its Chinese', (english, chinese) => {
  expect([inEnglish(factOf(english)), inLanguage(factOf(english), 'zh-Hans')]).toEqual([english, chinese]);
});
