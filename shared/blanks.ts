/** `{{topic}}`, or `{{language|English}}` with a default. */
const BLANK = /\{\{\s*([\p{L}\p{N}_][\p{L}\p{N}_ -]{0,39})(?:\|([^{}\n]{0,200}))?\}\}/gu;

export interface Blank {
  name: string;
  fallback?: string;
}

/** The blanks of a template, once each, in order. */
export function blanksOf(text: string): Blank[] {
  const fallbacks = new Map<string, string | undefined>();
  for (const [, name = '', fallback] of text.matchAll(BLANK)) {
    fallbacks.set(name.trim(), fallbacks.get(name.trim()) ?? fallback?.trim());
  }
  return [...fallbacks].map(([name, fallback]) => ({ name, fallback }));
}

/** Values go in as they are: a blank inside one stays text. Blanks with no value or default stay, and are `missing`. */
export function fillBlanks(template: string, values: Record<string, string>): { text: string; missing: string[] } {
  const filled = new Map(
    blanksOf(template).map(({ name, fallback }) => {
      const value = Object.hasOwn(values, name) ? values[name] : undefined;
      return [name, value?.trim() ? value : fallback];
    }),
  );
  return {
    text: template.replace(BLANK, (blank, name: string) => filled.get(name.trim()) ?? blank),
    missing: [...filled].flatMap(([name, value]) => (value === undefined ? [name] : [])),
  };
}

/** The blanks that fill themselves: `date` as 2027-01-31, and `weekday`, in Chinese for a template written in it. */
export function calendarValues(template: string, now: number, timeZone?: string): Record<string, string> {
  // A schedule runs with no page open, so only the script of its text can tell the language.
  const isChinese = /\p{sc=Han}/u.test(template) && !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(template);
  return {
    date: new Intl.DateTimeFormat('sv', { timeZone }).format(now),
    weekday: new Intl.DateTimeFormat(isChinese ? 'zh' : 'en', { timeZone, weekday: 'long' }).format(now),
  };
}
