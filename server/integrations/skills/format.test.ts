import { expect, test } from 'vitest';
import { parseSkill } from './format.ts';

const SKILL = { name: 'pdf-forms', description: 'Use when: filling form #3', body: 'Step one.\n---\nStep two.' };

test.each([
  ['unquoted', '---\nname: pdf-forms\ndescription: Use when: filling form #3\n---\n'],
  ['folded', '---\nname: pdf-forms\ndescription: >\n  Use when: filling\n  form #3\nlicense: MIT\n---\n'],
  ['typed loosely', '\n--- \nName: PDF Forms\nDescription: "Use when: filling form #3"\n---\n\n'],
  [
    'not YAML elsewhere',
    '---\nname: pdf-forms\nargument-hint: [month] [region]\ndescription: Use when:\n  filling form #3\n---\n',
  ],
  ['named by its folder', "---\ndescription: 'Use when: filling form #3'\n---\n"],
])('reads a header that is %s, with any line ending', (_form, header) => {
  for (const ending of ['\n', '\r\n']) {
    expect(parseSkill((header + SKILL.body).replaceAll('\n', ending), 'pdf-forms')).toEqual(SKILL);
  }
});

test('a name cannot lead out of the skills folder', () => {
  expect(parseSkill('---\nname: ../../x\ndescription: d\n---', 'f').name).toBe('x');
});
