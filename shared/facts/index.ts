import { IntlMessageFormat } from 'intl-messageformat';
import { background } from './background.ts';
import { channels } from './channels.ts';
import { findings } from './findings.ts';
import { guide } from './guide.ts';
import { integrations } from './integrations.ts';
import { models } from './models.ts';
import { outcome } from './outcome.ts';
import { projects } from './projects.ts';
import { refusals } from './refusals.ts';
import { replay } from './replay.ts';
import { review } from './review.ts';
import { web } from './web.ts';
import { work } from './work.ts';
import { workspace } from './workspace.ts';

export const LANGUAGES = ['en', 'zh-Hans', 'zh-Hant'] as const;
export type Language = (typeof LANGUAGES)[number];
/** One message in ICU MessageFormat. */
export type Text = readonly [english: string, simplified: string, traditional: string];

/** Journals hold these codes and the names of their parameters: reword a message freely, but rename nothing. */
export const catalogue = {
  ...work,
  ...outcome,
  ...workspace,
  ...projects,
  ...web,
  ...models,
  ...guide,
  ...review,
  ...refusals,
  ...findings,
  ...channels,
  ...integrations,
  ...background,
  ...replay,
} satisfies Record<string, Text>;
export type Code = keyof typeof catalogue;

export interface Fact {
  code: string;
  params: Record<string, Param>;
}
/** A fact, or words that are not the court's own: a user's, a model's or a program's. */
export type Sentence = Fact | string;
type Param = Sentence | number | Sentence[];

/** The parameters of a message. Those that only a branch of a `select` or `plural` names are not seen. */
type NamesIn<Message> = Message extends `${string}{${infer Inside}}${infer Rest}`
  ? Inside extends `${infer Name},${string}`
    ? Name | NamesIn<Rest extends `${string}}}${infer After}` ? After : ''>
    : Inside | NamesIn<Rest>
  : never;
type ParamsOf<Name extends string> = [Name] extends [never]
  ? []
  : [params: Record<Name, Param | undefined> & Record<string, Param | undefined>];

export function fact<Given extends Code>(
  code: Given,
  ...[params]: ParamsOf<NamesIn<(typeof catalogue)[Given][0]>>
): Fact {
  // JSON would drop a parameter that is undefined.
  const given = Object.entries<Param | undefined>(params ?? {}).map(([name, value]) => [name, value ?? '']);
  return { code, params: Object.fromEntries(given) };
}

/** For a schema, whose messages must be strings: `faultOf` on the server turns the code back into a fact. */
export const coded = (code: Code): string => code;

const chain =
  (code: 'joined' | 'stacked') =>
  (...parts: (Sentence | false | null | undefined)[]): Sentence =>
    parts.reduceRight<Sentence>(
      (second, first) => (first && second ? fact(code, { first, second }) : first || second),
      '',
    );
/** One after the other, without those that are empty. */
export const sentences = chain('joined');
export const lines = chain('stacked');

/** Parsing a message costs far more than using it. */
const formats = new Map<string, IntlMessageFormat>();

export function format(text: Text, language: Language, values: Record<string, string | number>): string {
  const message = text[LANGUAGES.indexOf(language)] as string;
  const parsed = formats.get(language + message) ?? new IntlMessageFormat(message, language, {}, { ignoreTag: true });
  formats.set(language + message, parsed);
  return String(parsed.format(values));
}

/** By the name of a parameter, what to show in place of an id. */
export type Namers = Record<string, (id: string) => string>;

/** The one place where a fact becomes words. */
export function inLanguage(sentence: Sentence, language: Language, namers: Namers = {}): string {
  if (typeof sentence === 'string') return sentence;
  const word = (value: Param, name: string): string | number => {
    if (Array.isArray(value)) return value.map((item) => word(item, name)).join(language === 'en' ? ', ' : '、');
    if (typeof value === 'object') return inLanguage(value, language, namers);
    return typeof value === 'string' ? (namers[name]?.(value) ?? value) : value;
  };
  const values = Object.entries(sentence.params).map(([name, value]) => [name, word(value, name)]);
  const text: Text | undefined = catalogue[sentence.code as Code];
  return text ? format(text, language, Object.fromEntries(values)) : sentence.code;
}

export const inEnglish = (sentence: Sentence = ''): string => inLanguage(sentence, 'en');

export const distinct = (all: Sentence[]): Sentence[] => [...new Map(all.map((one) => [inEnglish(one), one])).values()];

/** A copy with every piece of text rewritten, as to take keys out of it. */
export function rewritten<Value extends Param>(value: Value, rewrite: (text: string) => string): Value {
  if (typeof value === 'number') return value;
  if (typeof value === 'string') return rewrite(value) as Value;
  if (Array.isArray(value)) return value.map((item) => rewritten(item, rewrite)) as Value;
  const params = Object.entries(value.params).map(([name, param]) => [name, rewritten(param, rewrite)]);
  return { code: value.code, params: Object.fromEntries(params) } as Value;
}

/** The page and the CLI send this header, to get facts where other callers get English. */
export const AS_FACTS = { 'vermilion-facts': 'data' };
