import { parse, stringify } from 'yaml';
import { fact } from '../../../shared/facts/index.ts';
import { orNothing } from '../../../shared/values.ts';
import { ToldError } from '../../errors.ts';

export const SKILL_FILE = 'SKILL.md';
/** The Agent Skills specification's limit. */
const MAX_NAME_LENGTH = 64;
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
  if (!words) throw new ToldError(fact('skillNameless'));
  const name = words.join('-');
  if (name.length > MAX_NAME_LENGTH) throw new ToldError(fact('skillNameTooLong', { n: MAX_NAME_LENGTH }));
  return name;
}

/** The header's entries, each with the lines that continue it, and the text below. */
function split(text: string): { entries: string[]; body: string } {
  if (text.includes('\0')) throw new ToldError(fact('skillNotText'));
  const lines = text.trimStart().split(/\r\n?|\n/);
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === '---');
  if (lines[0]?.trimEnd() !== '---' || end < 0) {
    throw new ToldError(fact('skillHeadless'));
  }
  if (end > MAX_HEADER_LINES + 1) throw new ToldError(fact('skillHeaderTooLong', { n: MAX_HEADER_LINES }));
  const header = lines.slice(1, end).join('\n').replaceAll('\u00a0', ' ');
  const body = lines.slice(end + 1).join('\n');
  return { entries: header.split(/\n(?=#|[\w-]+ *:)/), body: body.trim() };
}

const keyOf = (entry: string): string | undefined => /^([\w-]+) *:/.exec(entry)?.[1]?.toLowerCase();

/**
 * Published headers are often not YAML, as with `argument-hint: [month] [region]` or `description: Use when: ...`.
 * So only the entry that is needed is read, and as plain text unless it is a YAML string in quotes or in a block.
 */
function fieldOf(entries: string[], key: string): string {
  const entry = entries.find((other) => keyOf(other) === key) ?? '';
  const written = entry.slice(entry.indexOf(':') + 1).trim();
  if (!/^["'|>]/.test(written)) return written;
  const read = orNothing(() => String(parse(`field: ${written}`, { schema: 'failsafe', logLevel: 'error' }).field));
  return read ?? written.replace(/^(["'])([\s\S]*)\1$/, '$2');
}

/** Throws with the cause. `folder` names a skill whose header does not, and its first paragraph describes it. */
export function parseSkill(text: string, folder: string): Skill {
  const { entries, body } = split(text);
  const opening = body.split(/\n\s*\n/).find((paragraph) => !/^#.*$/.test(paragraph));
  const description = (fieldOf(entries, 'description').trim() || opening)?.replace(/\s+/g, ' ');
  if (!description) throw new ToldError(fact('skillUndescribed'));
  return { name: skillName(fieldOf(entries, 'name').replace(/ #.*/, '') || folder), description, body };
}

/** The other entries of an `earlier` text's header are kept as they were written. */
export function formatSkill({ name, description, body }: Skill, earlier?: string): string {
  const own = stringify({ name, description }, { lineWidth: 0 });
  const others = (earlier ? split(earlier).entries : []).filter(
    (entry) => entry.trim() && !['name', 'description'].includes(keyOf(entry) ?? ''),
  );
  return `---\n${own}${others.map((entry) => `${entry}\n`).join('')}---\n\n${body.trim()}\n`;
}
