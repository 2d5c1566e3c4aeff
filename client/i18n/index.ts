import { format, LANGUAGES, type Text } from '../../shared/facts/index.ts';
import { courtStore, type Language } from '../store/court.ts';
import { preferences } from '../store/preferences.ts';

export type { Text };

type Values = Record<string, string | number>;

/** Without values, braces are not special. */
export function say(text: Text, values?: Values): string {
  const { language } = courtStore.getState();
  return values ? format(text, language, values) : (text[LANGUAGES.indexOf(language)] as string);
}

/** Makes a panel's `t`. Call `t` while rendering: the page is drawn anew when the language changes. */
export function messages<Key extends string>(table: Record<Key, Text>): (key: Key, values?: Values) => string {
  return (key, values) => say(table[key], values);
}

/** The first of the browser's languages that the page speaks. */
export function chooseLanguage(tags: readonly string[]): Language {
  const locale = tags.map((tag) => new Intl.Locale(tag)).find(({ language }) => language === 'en' || language === 'zh');
  if (locale?.language !== 'zh') return 'en';
  return locale.maximize().script === 'Hant' ? 'zh-Hant' : 'zh-Hans';
}

export function followLanguage(): void {
  const apply = (): void => {
    // Chromium under a POSIX locale reports `en-US@posix`, which is no language tag.
    const tags = navigator.languages.map((tag) => tag.replace(/@.*/, ''));
    const language = preferences.getState().language ?? chooseLanguage(tags);
    document.documentElement.lang = language;
    courtStore.setState({ language });
  };
  apply();
  preferences.subscribe(apply);
  addEventListener('languagechange', apply);
}
