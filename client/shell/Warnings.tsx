import type { ReactElement } from 'react';
import type { SettingsView } from '../../shared/setup.ts';
import { oneLine } from '../../shared/summary.ts';
import type { CourtFacts } from '../../shared/wire.ts';
import { messages } from '../i18n/index.ts';
import { translate } from '../i18n/words.ts';
import { useCourt, useNotice } from '../store/hooks.ts';
import { href } from '../store/route.ts';

const t = messages({
  problem: [
    'court.yaml is refused, so the last good settings hold: {problem}',
    'court.yaml 有误，仍沿用上一次有效的设置：{problem}',
    'court.yaml 有誤，仍沿用上一次有效的設定：{problem}',
  ],
  offline: [
    'The server cannot be reached. This page shows what it last knew, and reconnects by itself.',
    '无法连接服务器。页面显示的是最后的状态，并会自动重连。',
    '無法連線至伺服器。頁面顯示的是最後的狀態，並會自動重新連線。',
  ],
  lapsing: [
    'Undo is about to lapse for {n, plural, one {# edict} other {# edicts}}.',
    '有 {n} 道圣旨即将不能撤销。',
    '有 {n} 道聖旨即將不能復原。',
  ],
  fault: [
    'The journal cannot be written, so work is on hold: {fault}',
    '起居注无法写入，工作已暂停：{fault}',
    '起居注無法寫入，工作已暫停：{fault}',
  ],
});

export function Warnings(): ReactElement {
  const offline = useCourt((state) => state.connection === 'offline');
  const fault = useNotice<CourtFacts>('court')?.fault;
  const problem = useNotice<SettingsView>('settings')?.problem;
  const lapsing = useNotice<unknown[]>('lapsing')?.length ?? 0;
  return (
    <div className="warnings" role="status">
      {offline && (
        <p>
          <span className="dots" /> {t('offline')}
        </p>
      )}
      {fault && <p>{t('fault', { fault: translate(fault) })}</p>}
      {lapsing > 0 && (
        <p>
          <a href={href('settings', 'commands')}>{t('lapsing', { n: lapsing })}</a>
        </p>
      )}
      {problem && (
        <p>
          <a href={href('settings', 'file')}>{t('problem', { problem: oneLine(translate(problem), 200) })}</a>
        </p>
      )}
    </div>
  );
}
