import type { Status, Tier } from '../../shared/events/core.ts';
import { say, type Text } from './index.ts';
import { common, memberName, officialName, specialityName, statusName, tierName } from './words.ts';

/** The English of each is what the server writes, with `{name}` for the parts that vary. */
export const SENTENCES: Text[] = Object.values(
  import.meta.glob<Text[]>('./sentences/*.ts', { eager: true, import: 'default' }),
).flat();

const each =
  (name: (item: string) => string) =>
  (list: string): string =>
    list.split(', ').map(name).join(common('comma'));

/** Bounded, so that a long text which almost matches costs little. */
const PHRASE = '.{1,500}?';

/** The parts that have a shape or a translation of their own. Any other is a phrase, and stays as it is. */
const PARTS: Record<string, { pattern?: string; word?(part: string): string }> = {
  n: { pattern: '[\\d.]+' },
  rule: { pattern: '[^\\s:]+' },
  feedback: { pattern: '[^]*' },
  official: { pattern: '[\\w-]+', word: officialName },
  member: { pattern: '[\\w/-]+', word: memberName },
  members: { word: each(memberName) },
  needs: { word: each(specialityName) },
  tier: { pattern: 'simple|standard|complex|enterprise', word: (tier) => tierName(tier as Tier) },
  status: { pattern: 'completed(?:_with_issues)?|rejected|failed|cancelled', word: (end) => statusName(end as Status) },
  judge: { word: (judge) => translate(officialName(judge)) },
  cause: { word: translate },
  causes: { word: each(translate) },
};

/** A part that ends its sentence takes the rest of the text. Only a full stop lets another sentence follow. */
function patternOf(english: string): RegExp {
  const source = english
    .replace(/[.*+?^$()|[\]\\]/g, '\\$&')
    .replace(/ (?=\{text\}$)/, '(?: |$)')
    .replace(/\{(\w+)\}/g, (part, name: string, at: number, whole: string) => {
      const last = at + part.length === whole.length;
      return `(?<${name}>${PARTS[name]?.pattern ?? (last ? '[^]*' : PHRASE)})`;
    });
  return new RegExp(`^${source}${/[.?]$/.test(english) ? '(?=\\s|$)' : '$'}`);
}

/** The longer wording is the more exact, and is tried first. */
const CATALOGUE = SENTENCES.toSorted(([a], [b]) => b.length - a.length).map((text) => ({
  text,
  pattern: patternOf(text[0]),
}));

/**
 * The court's own words in the page's language, with officials by name. The journal keeps them as English text, so they
 * are known by their wording. From the first sentence that is not known, the text stays as it is.
 */
export function translate(written: string): string {
  for (const { text, pattern } of CATALOGUE) {
    const match = pattern.exec(written);
    if (!match) continue;
    const parts = Object.entries(match.groups ?? {}).map(([name, part]) => [name, PARTS[name]?.word?.(part) ?? part]);
    const sentence = say(text, Object.fromEntries(parts));
    const rest = written.slice(match[0].length);
    const gap = rest.charAt(0) === ' ' && sentence.endsWith('。') ? '' : rest.charAt(0);
    return sentence + gap + translate(rest.slice(1));
  }
  return written;
}
