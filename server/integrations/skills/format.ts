import { parse, stringify } from 'yaml';
import { messageOf } from '../../errors.ts';

export const SKILL_FILE = 'SKILL.md';
/** The Agent Skills specification's limits. */
const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 1024;
/** The YAML parser's check for repeated keys takes quadratic time. */
const MAX_HEADER_LINES = 1000;

export interface Skill {
  name: string;
  description: string;
  body: string;
}

/** Lower-case letters and digits joined by hyphens, so that it is a safe folder name everywhere. */
export function skillName(given: string): string {
  const words = given
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  if (!words) throw new Error('its name has no letter or digit');
  const name = words.join('-');
  if (name.length > MAX_NAME_LENGTH) throw new Error(`its name is longer than ${MAX_NAME_LENGTH} characters`);
  return name;
}

function readHeader(header: string): Map<string, unknown> {
  // Many published skills write `description: Use when: ...`, which is not YAML until it is quoted.
  const quoted = header.replace(
    /^(description:[ \t]+)([^\s"'|>].*(?:: | #).*)$/im,
    (_line, field: string, value: string) => field + JSON.stringify(value),
  );
  try {
    const fields: object = parse(quoted, { schema: 'failsafe', logLevel: 'error' }) ?? {};
    return new Map(Object.entries(fields).map(([field, value]) => [field.toLowerCase(), value]));
  } catch (error) {
    throw new Error(`its header is not YAML: ${messageOf(error).split(/:?\n/)[0]}`);
  }
}

/** Throws with the cause. `folder` names a skill whose header does not. */
export function parseSkill(text: string, folder: string): Skill {
  if (text.includes('\0')) throw new Error('it is not UTF-8 text');
  const lines = text.trimStart().split(/\r\n?|\n/);
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === '---');
  if (lines[0]?.trimEnd() !== '---' || end < 0) {
    throw new Error('it does not begin with a header between two --- lines');
  }
  if (end > MAX_HEADER_LINES + 1) throw new Error(`its header is longer than ${MAX_HEADER_LINES} lines`);
  const fields = readHeader(lines.slice(1, end).join('\n').replaceAll('\u00a0', ' '));
  const [name, description] = [fields.get('name') || folder, fields.get('description')];
  if (typeof name !== 'string') throw new Error('its name is not text');
  if (typeof description !== 'string' || !description.trim()) throw new Error('its header has no description');
  if (description.length > MAX_DESCRIPTION_LENGTH) {
    throw new Error(`its description is longer than ${MAX_DESCRIPTION_LENGTH} characters`);
  }
  return {
    name: skillName(name),
    description: description.trim().replace(/\s+/g, ' '),
    body: lines
      .slice(end + 1)
      .join('\n')
      .trim(),
  };
}

export function formatSkill({ name, description, body }: Skill): string {
  return `---\n${stringify({ name, description }, { lineWidth: 0 })}---\n\n${body.trim()}\n`;
}
