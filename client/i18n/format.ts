import { costOf, tokensOf, type Usage } from '../../shared/usage.ts';
import { courtStore } from '../store/court.ts';
import { messages } from './index.ts';

const t = messages({
  unknown: ['cost unknown', '费用未知', '費用未知'],
  ms: ['{n} ms', '{n} 毫秒', '{n} 毫秒'],
  seconds: ['{n} s', '{n} 秒', '{n} 秒'],
  minutes: ['{n} min {rest} s', '{n} 分 {rest} 秒', '{n} 分 {rest} 秒'],
  hours: ['{n} h {rest} min', '{n} 小时 {rest} 分', '{n} 小時 {rest} 分'],
  tokens: ['{n} tokens', '{n} 词元', '{n} 詞元'],
});

/** An Intl formatter costs far more to make than to use. */
function perLanguage<Formatter>(make: (language: string) => Formatter): () => Formatter {
  const made: Record<string, Formatter> = {};
  return () => {
    const { language } = courtStore.getState();
    made[language] ??= make(language);
    return made[language];
  };
}

const compact = perLanguage((tag) => new Intl.NumberFormat(tag, { notation: 'compact', maximumFractionDigits: 1 }));
const clock = perLanguage((tag) => new Intl.DateTimeFormat(tag, { timeStyle: 'short' }));
const calendar = perLanguage((tag) => new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeStyle: 'short' }));

export const formatCount = (count: number): string => compact().format(count);

export function formatUsd(usd: number | null): string {
  if (usd === null) return t('unknown');
  if (usd > 0 && usd < 0.0001) return '<$0.0001';
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

export const formatCost = (usage: Usage): string => formatUsd(costOf(usage));

export const formatTokens = (usage: Pick<Usage, 'inputTokens' | 'outputTokens'>): string =>
  t('tokens', { n: formatCount(tokensOf(usage)) });

export function formatDuration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  if (ms > 0 && ms < 1000) return t('ms', { n: Math.round(ms) });
  if (seconds < 60) return t('seconds', { n: Math.max(0, ms < 10_000 ? Math.floor(ms / 100) / 10 : seconds) });
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return t('minutes', { n: minutes, rest: seconds % 60 });
  return t('hours', { n: Math.floor(minutes / 60), rest: minutes % 60 });
}

/** The time alone for today, otherwise with the date. */
export function formatTime(at: number): string {
  return (new Date(at).toDateString() === new Date().toDateString() ? clock : calendar)().format(at);
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['B', 'kB', 'MB', 'GB'][power]}`;
}
