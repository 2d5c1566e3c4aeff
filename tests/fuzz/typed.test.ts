import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readPasted } from '../../server/integrations/mcp/pasted.ts';
import { formatSkill, parseSkill } from '../../server/integrations/skills/format.ts';
import { evidenceFault } from '../../server/protocols/evidence.ts';
import { parseYaml } from '../../server/protocols/load/yaml.ts';
import { readArguments } from '../../server/protocols/ralph/arguments.ts';
import { coverageIn } from '../../server/review/gate/coverage.ts';
import { KEYWORD_SCHEMA, Keywords } from '../../server/vault/search/keywords.ts';
import { blanksOf, fillBlanks } from '../../shared/blanks.ts';
import { matches } from '../../shared/protocol/topics.ts';
import { readOrRefused, SEARCH, soup } from './support.ts';

const newline = fc.constantFrom('\n', '\r\n');

test('a saved skill is read back, with either line end', () => {
  const text = soup('---', '\n---\n', ': ', ' #', 'description: ');
  fc.assert(
    fc.property(text, text, newline, (about, steps, end) => {
      const skill = { name: 'a-skill', description: `Use ${about}`, body: `Do ${steps.replaceAll('\r', '')}`.trim() };
      expect(parseSkill(formatSkill(skill).replaceAll('\n', end), 'folder')).toEqual({
        ...skill,
        description: skill.description.trim().replace(/\s+/g, ' '),
      });
    }),
    SEARCH,
  );
});

test('any header gives a skill whose name is a safe folder name, or a cause', async () => {
  await fc.assert(
    fc.asyncProperty(soup('../', '&a ', '*a', '- ', '!!'), async (name) => {
      const skill = await readOrRefused(() => parseSkill(`---\nname: ${name}\ndescription: A\n---\nB`, 'folder'));
      expect(skill?.name ?? 'refused').toMatch(/^[\p{L}\p{N}-]+$/u);
    }),
    SEARCH,
  );
});

test('a header of endless keys is refused before it is parsed', () => {
  expect(() => parseSkill(`---\n${'key: a\n'.repeat(1001)}---`, 'folder')).toThrow('longer than 1000 lines');
});

test('values go into a template as they are', () => {
  const between = soup().map((text) => text.replace(/[{}]/g, ''));
  const name = fc.constantFrom('topic', '主题', 'two words', 'constructor', '__proto__');
  const value = soup('{{topic}}', '$&', '$1').filter((text) => text.trim() !== '');
  fc.assert(
    fc.property(between, name, value, (text, blank, given) => {
      const template = `${text}{{ ${blank} }}${text}{{${blank}}}`;
      expect(blanksOf(template)).toEqual([{ name: blank }]);
      expect(fillBlanks(template, { [blank]: given })).toEqual({ text: text + given + text + given, missing: [] });
      expect(fillBlanks(template, {})).toEqual({ text: template, missing: [blank] });
    }),
    SEARCH,
  );
});

test('a pasted server keeps its arguments, in JSON with comments and in YAML', () => {
  const argument = soup('//', '/*', '*/', 'https://', '```').map((text) => text.replace(/[\u00a0\r\n]/g, ' '));
  const writing = fc.constantFrom(
    (value) => JSON.stringify(value),
    (value) => `\`\`\`json\n// From a README\n${JSON.stringify(value, null, '\t')}\n\`\`\``,
    (value) => JSON.stringify(value, null, 2).slice(1, -1),
    (value) => stringify(value),
  );
  fc.assert(
    fc.property(fc.array(argument, { maxLength: 4 }), writing, newline, (args, write, end) => {
      const pasted = write({ mcpServers: { files: { command: 'npx', args } } }).replaceAll('\n', end);
      expect(readPasted(pasted).files.args).toEqual(args);
    }),
    SEARCH,
  );
});

test('any YAML is read or refused with a cause', async () => {
  const yaml = fc
    .array(soup('a: ', '  ', '- ', '&a ', '*a', '<<: ', '---', '? ', '!!set '))
    .map((lines) => lines.join('\n'));
  await fc.assert(
    fc.asyncProperty(yaml, async (text) => {
      const file = await readOrRefused(() => parseYaml('a.yaml', text));
      expect(file?.spot(['a', 0]).line ?? 1).toBeGreaterThan(0);
      expect(await readOrRefused(() => readPasted(text))).toBeOneOf([undefined, expect.any(Object)]);
    }),
    SEARCH,
  );
});

test('a memory is found by its own text, which is never taken as FTS5 syntax', () => {
  const db = new Database(':memory:');
  db.exec(`${KEYWORD_SCHEMA} CREATE TABLE memories (key, text)`);
  const keywords = new Keywords(db);
  const wording = soup(' OR ', ' NOT ', 'NEAR(', '^', 'terms:', '什么', 'ไทย', 'İ', '\u0301');
  fc.assert(
    fc.property(wording, fc.boolean(), (words, typing) => {
      const text = `granary ${words}`;
      keywords.add(1, text);
      const found = [text, words].map((asked) => keywords.search({ text: asked, typing }, 5, () => true));
      keywords.remove(1, text);
      expect(found[0]).toEqual([[1, expect.any(Number)]]);
      expect(keywords.search({ text }, 5, () => true)).toEqual([]);
    }),
    SEARCH,
  );
});

test("any text is an option's value, or a word after --", () => {
  const text = soup('--', '--json', '-t');
  fc.assert(
    fc.property(text, fc.array(text), fc.boolean(), (value, words, joined) => {
      const option = joined ? [`--tags=${value}`] : ['-t', value];
      const read = readArguments([...option, '--', ...words], { tags: 't' }, { json: 'j' });
      expect(read).toEqual({ words, options: new Map([['tags', value]]) });
    }),
    SEARCH,
  );
});

test('a wildcard stands for exactly one segment of a topic', () => {
  const segments = fc.array(fc.stringMatching(/^[a-z+(?]{1,4}$/), { minLength: 2, maxLength: 5 });
  fc.assert(
    fc.property(segments, fc.nat(), (parts, place) => {
      const pattern = parts.with(place % parts.length, '*').join('.');
      const topics = [parts, [...parts, 'more'], parts.slice(1)].map((topic) => topic.join('.'));
      expect(topics.map((topic) => matches(pattern, topic))).toEqual([true, false, false]);
    }),
    SEARCH,
  );
});

test('evidence and coverage are found among any other lines, and never made up', () => {
  fc.assert(
    fc.property(soup('tests', 'pass', 'fail', 'TOTAL'), fc.nat(100), (noise, percent) => {
      expect(evidenceFault('review.done', `${noise}\n- Tests: pass\n${noise}\nbuild: pass`)).toBeUndefined();
      expect(evidenceFault('review.done', `${noise}\ntests: pass`)).toContain('build: pass');
      expect(coverageIn(`${noise}\nAll files | ${percent} | 3\n${noise}`)).toBe(percent);
    }),
    SEARCH,
  );
});
