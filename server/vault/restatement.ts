import { plainForm } from './search/terms.ts';

/** What a new statement is to an older one. */
export type Relation = 'same' | 'changed' | 'other';

const FILLER = /\b(?:the|a|an|that|really|very|also) |['’]s\b|[的了很]/g;
const CHANGE = /\b(?:now|currently|instead|anymore|from now on)\b|现在|如今|目前|今后|已经?/g;
const NEGATION = /\b(?:no longer|(?:does|do) not|doesn['’]t|don['’]t|not)\b|不再|不/g;

/** Openings of a statement that only one ending can be true of at a time. "Is allergic to" is not among them. */
const SINGLE_VALUED = new RegExp(
  [
    String.raw`\b(?:favou?rite|preferred|default|current|main) (?:[\w-]+ ){1,3}(?:is|are) `,
    String.raw`\b(?:name|address|e-?mail|number|birthday|deadline|date|budget|time ?zone|title|employer|version|port) is `,
    String.raw`\b(?:lives? in|works? (?:at|for)|is due|is based in|moved to) `,
    String.raw`\b(?:replies|answers|responses|reports) in (?=(?:english|chinese|french|german|spanish|japanese)$)`,
    '(?:最喜欢|最爱|默认|首选)[^是为]{1,8}[是为]',
    '(?:名字|地址|邮箱|电话|生日|日期|时间|预算|时区|版本|端口)[是为]',
    '住在|就职于|搬到',
  ].join('|'),
);
const QUANTITY = /^\d[\d\s.,:/%-]*$/;

function gist(text: string): string {
  return plainForm(plainForm(text).replace(FILLER, ' '));
}

function without(pattern: RegExp, text: string): string {
  return plainForm(text.replace(pattern, ' '));
}

/** Plurals and the third person do not count. */
function alike(a: string, b: string): boolean {
  const stemmed = (text: string): string => text.replace(/(?<=[a-z]{3})s\b/g, '');
  return stemmed(a) === stemmed(b);
}

/** The statement up to its value, if that value replaces any other. */
function subjectOf(text: string): string | undefined {
  const cue = SINGLE_VALUED.exec(text);
  if (cue) return text.slice(0, cue.index + cue[0].length);
  const last = [...text.matchAll(/\b(?:is|are) |[是为]/g)].at(-1);
  const subject = last && text.slice(0, last.index + last[0].length);
  return subject && QUANTITY.test(text.slice(subject.length)) ? `${subject}#` : undefined;
}

/**
 * Decides by wording alone, and says `other` in doubt: two facts kept side by side cost a few tokens, while a true one
 * put aside is lost to the court. The official settles the other cases with `replaces`.
 */
export function relate(newer: string, older: string): Relation {
  const [now, then] = [without(CHANGE, gist(newer)), without(CHANGE, gist(older))];
  if (alike(now, then)) return 'same';
  if (alike(without(NEGATION, now), without(NEGATION, then))) return 'changed';
  // The rest of a longer statement may still hold.
  if (/\b(?:and|but|or)\b|[,;.，；。和并]\s*\D/.test(older.replace(/[.。]\s*$/, '').replace(/\w[.,]\w/g, '')))
    return 'other';
  const subject = subjectOf(now);
  return subject !== undefined && subject === subjectOf(then) ? 'changed' : 'other';
}

const STANDING =
  /\b(?:always|never|from now on|call(?:ed)? (?:me|them|him|her)|address(?:ed)?|repl(?:y|ies)|answers?|respon(?:d|ses?))\b|总是|始终|一律|永远|从不|今后|以后|称呼|回复|回答|總是|始終|永遠|從不|今後|以後|稱呼|回覆/i;

/** Whether a preference is about how the court should behave at all times, which no search by subject would find. */
export function soundsStanding({ text, category }: { text: string; category: string }): boolean {
  return category === 'preference' && STANDING.test(text);
}
