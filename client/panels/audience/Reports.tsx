import type { ReactElement } from 'react';
import { spentBudget } from '../../../shared/budget.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { SCHEDULE_CHANNEL, type ScheduleView } from '../../../shared/routines.ts';
import type { SettingsView } from '../../../shared/setup.ts';
import { summarise } from '../../../shared/summary.ts';
import { costOf } from '../../../shared/usage.ts';
import { formatCost, formatTime, formatTokens } from '../../i18n/format.ts';
import { common, translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useNotice } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { gistOf } from '../../ui/gist.ts';
import { Badge } from '../../ui/index.ts';
import { StatusBadge } from '../../ui/progress.tsx';
import { SettingsLink } from '../memorial/SettingsLink.tsx';
import { t as memorialWord } from '../memorial/words.ts';
import { Item } from './Item.tsx';
import { type Ending, isUnread, useVisits } from './visits.ts';
import { t } from './words.ts';

const ISSUES_SHOWN = 3;

export function EndedItem({ ending }: { ending: Ending }): ReactElement {
  const { id, title, gist, status, issues, officials, workspace, channel, fileCount, usage, endedAt, fault } = ending;
  const unread = useVisits(({ read }) => isUnread(ending, read));
  const retry = { label: memorialWord('retry'), run: () => api('retryEdict', { id }) };
  return (
    <Item
      title={title}
      address={href('memorials', id)}
      official={officials[0]}
      unread={unread}
      badge={<StatusBadge id={id} status={status} />}
      workspace={workspace}
      facts={[
        channel === SCHEDULE_CHANNEL && t('standing'),
        formatTime(endedAt),
        usage.inputTokens > 0 && (costOf(usage) ? formatCost(usage) : formatTokens(usage)),
        fileCount > 0 && (
          <a key="files" href={href('memorials', id, 'files')}>
            {common('files', { n: fileCount })}
          </a>
        ),
        fault && <SettingsLink key="settings" fault={fault} />,
      ]}
      choices={status === 'failed' ? [retry] : []}
    >
      {gist && <p className="audience-words">{gistOf(gist)}</p>}
      {[...new Set(issues.map(translate))].slice(0, ISSUES_SHOWN).map((issue) => (
        <p key={issue} className={`audience-words tone-${status === 'completed_with_issues' ? 'warn' : 'bad'}`}>
          {issue}
        </p>
      ))}
    </Item>
  );
}

export function LiveItem({ memorial }: { memorial: Memorial }): ReactElement {
  const { id, status, pause, edict, issuedAt } = memorial;
  const { title, officials } = summarise(memorial);
  const budget = useNotice<SettingsView>('settings')?.budget;
  const spent = pause?.by === 'budget' && budget && spentBudget(memorial, budget);
  const choices = [
    { label: memorialWord(spent ? 'grant' : 'resume'), run: () => api('resumeEdict', { id }) },
    { label: memorialWord('cancel'), run: () => api('cancelEdict', { id }) },
  ];
  return (
    <Item
      title={title}
      address={href('memorials', id)}
      official={officials[0]}
      badge={<StatusBadge id={id} status={status} />}
      workspace={edict.workspace}
      facts={[edict.channel === SCHEDULE_CHANNEL && t('standing'), formatTime(issuedAt)]}
      choices={pause ? choices : []}
    >
      {pause?.reason && <p className="audience-words tone-warn">{translate(pause.reason)}</p>}
    </Item>
  );
}

export function StalledItem({ schedule: { name, settings, problem, last } }: { schedule: ScheduleView }): ReactElement {
  return (
    <Item
      title={name}
      address={href('routines')}
      official={settings.official}
      unread
      badge={<Badge tone="bad">{t('stalled')}</Badge>}
      workspace={settings.workspace}
      facts={[t('standing'), last && formatTime(last.at)]}
      choices={[
        ...(problem ? [] : [{ label: t('run'), run: () => api('runSchedule', { name }) }]),
        { label: memorialWord('pause'), run: () => api('saveSchedule', { name, body: { ...settings, paused: true } }) },
      ]}
    >
      <p className="audience-words tone-bad">{translate(problem ?? last?.problem ?? '')}</p>
    </Item>
  );
}
