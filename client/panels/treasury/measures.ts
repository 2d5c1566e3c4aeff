import type { Usage } from '../../../shared/usage.ts';
import { tokensOf } from '../../../shared/usage.ts';
import { formatCount, formatDuration, formatUsd } from '../../i18n/format.ts';
import { messages } from '../../i18n/index.ts';

export const t = messages({
  title: ['Treasury', '国库', '國庫'],
  hint: ['What the court has spent', '朝廷的各项开销', '朝廷的各項開銷'],
  period: ['Period', '时段', '期間'],
  days: ['{n} days', '{n} 天', '{n} 天'],
  measure: ['Measure', '指标', '指標'],
  tokens: ['Tokens', '词元', '詞元'],
  money: ['Money', '费用', '費用'],
  time: ['Working time', '用时', '用時'],
  tokensNote: [
    '{input} in, {cached} of them cached; {output} out',
    '输入 {input}（缓存 {cached}），输出 {output}',
    '輸入 {input}（快取 {cached}），輸出 {output}',
  ],
  moneyNote: [
    '{n} {n, plural, one {call has} other {calls have}} no known price',
    '{n} 次调用价格未知',
    '{n} 次呼叫價格未知',
  ],
  priced: ['Every call has a known price', '所有调用的价格均已知', '所有呼叫的價格均已知'],
  timeNote: [
    'Over {n} model {n, plural, one {call} other {calls}}, with their tools',
    '{n} 次模型调用及其工具',
    '{n} 次模型呼叫及其工具',
  ],
  atLeast: ['at least {usd}', '至少 {usd}', '至少 {usd}'],
  byDay: ['By day', '按日', '按日'],
  byOfficial: ['By official', '按官员', '按官員'],
  byEdict: ['By edict', '按圣旨', '按聖旨'],
  byEdictHint: ['those that took the most tokens', '词元用量最多的几道', '詞元用量最多的幾道'],
  nothing: ['Nothing was spent in this period', '这段时间没有开销', '這段期間沒有開銷'],
});

export interface Measure {
  amount(usage: Usage): number;
  text(usage: Usage): string;
  /** A mark on the axis. */
  tick(amount: number): string;
  note(total: Usage): string;
}

export const MEASURES = {
  tokens: {
    amount: tokensOf,
    text: (usage) => formatCount(tokensOf(usage)),
    tick: formatCount,
    note: ({ inputTokens, cachedTokens, outputTokens }) =>
      t('tokensNote', {
        input: formatCount(inputTokens),
        cached: formatCount(cachedTokens),
        output: formatCount(outputTokens),
      }),
  },
  money: {
    amount: ({ knownUsd }) => knownUsd,
    text({ knownUsd, unpricedCalls }) {
      if (unpricedCalls === 0) return formatUsd(knownUsd);
      return knownUsd > 0 ? t('atLeast', { usd: formatUsd(knownUsd) }) : formatUsd(null);
    },
    tick: formatUsd,
    note: ({ unpricedCalls }) => (unpricedCalls ? t('moneyNote', { n: unpricedCalls }) : t('priced')),
  },
  time: {
    amount: ({ ms }) => ms,
    text: ({ ms }) => formatDuration(ms),
    tick: formatDuration,
    note: ({ modelCalls }) => t('timeNote', { n: modelCalls }),
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;
