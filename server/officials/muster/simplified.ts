import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const converters = new Map<string, (text: string) => string>();

/** The dictionaries load with the first Chinese brief; `require` keeps sizing synchronous. */
function convert(text: string, from: 't' | 'twp'): string {
  const converter = converters.get(from) ?? require('opencc-js/t2cn').Converter({ from, to: 'cn' });
  converters.set(from, converter);
  return converter(text);
}

/**
 * Traditional Chinese in the characters and words of the word lists (資料庫 as 数据库). Simplified text is left alone,
 * because some of its words mean something else in Taiwan.
 */
export function simplified(text: string): string {
  return /\p{Script=Han}/u.test(text) && convert(text, 't') !== text ? convert(text, 'twp') : text;
}
