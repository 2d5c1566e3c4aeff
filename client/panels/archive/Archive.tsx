import { memo, type ReactElement, useState } from 'react';
import { create } from 'zustand';
import type { Status } from '../../../shared/events/core.ts';
import type { CourtEvent } from '../../../shared/events/index.ts';
import type { CourtFacts } from '../../../shared/wire.ts';
import { messages } from '../../i18n/index.ts';
import { common, statusName } from '../../i18n/words.ts';
import { beginEdict } from '../../store/draft.ts';
import { useApi, useCourt, useSettled } from '../../store/hooks.ts';
import { useProject } from '../../store/projects.ts';
import { href } from '../../store/route.ts';
import { Button, Check, Empty, Loaded, OfficialSelect, Options } from '../../ui/index.ts';
import { ArchiveRow } from './ArchiveRow.tsx';
import { place, useKeptScroll } from './place.ts';
import './archive.css';

const t = messages({
  title: ['Memorials', '奏折', '奏摺'],
  meaning: ['the records', '每道圣旨的记录', '每道聖旨的紀錄'],

  status: ['Status', '状态', '狀態'],
  official: ['Official', '官员', '官員'],
  older: ['Show older', '更早的奏折', '更早的奏摺'],
  none: ['The court awaits your first edict', '朝廷恭候您的第一道圣旨', '朝廷恭候您的第一道聖旨'],
  examples: [
    'Write your own, or start from one of these.',
    '自己写一道，或从下面的例子开始。',
    '自己寫一道，或從下面的例子開始。',
  ],
  report: [
    'Compare Q1 revenue with last year and write a report',
    '对比今年与去年第一季度的收入，写一份报告',
    '比較今年與去年第一季的營收，寫一份報告',
  ],
  notes: [
    'Summarise the meeting notes and list who has to do what',
    '总结会议纪要，列出谁该做什么',
    '總結會議紀錄，列出誰該做什麼',
  ],
  survey: [
    'List the files in this project and say what each is for',
    '列出项目里的文件，说明各自的用途',
    '列出專案裡的檔案，說明各自的用途',
  ],
  everywhere: ['All projects', '所有项目', '所有專案'],
  widen: ['Look in all projects', '在所有项目中查找', '在所有專案中尋找'],
  watch: ['Or watch a recording', '或观看一段录像', '或觀看一段錄影'],
  noMatch: ['No memorial matches', '没有符合条件的奏折', '沒有符合條件的奏摺'],
  clear: ['Clear the search', '清除搜索条件', '清除搜尋條件'],
});

const STATUSES: Status[] = [
  'in_progress',
  'pending',
  'paused',
  'completed',
  'completed_with_issues',
  'failed',
  'rejected',
  'cancelled',
];
const PAGE_SIZE = 25;
const NO_FILTER = { q: '', status: '' as Status | '', official: '' };
type Filter = typeof NO_FILTER;

/** Kept outside the list, so that it is still there on the way back from a memorial. */
const useFilter = create<Filter>(() => NO_FILTER);

/** Narrows the archive to the memorials in which an official had a part. */
export const showWorkOf = (official: string): void => useFilter.setState({ ...NO_FILTER, official });

const useEverywhere = create(() => false);

const changesList = ({ type }: CourtEvent): boolean => type.startsWith('edict_') || type === 'events_erased';

function Nothing({ filtered, workspace }: { filtered: boolean; workspace?: string }): ReactElement {
  // Only the court's own workspace starts with the samples.
  const isUsual = useCourt(
    ({ notices }) => !workspace || (notices.court as CourtFacts | undefined)?.workspace === workspace,
  );
  if (filtered) {
    return (
      <Empty title={t('noMatch')}>
        <Button onClick={() => useFilter.setState(NO_FILTER)}>{t('clear')}</Button>
        {workspace && <Button onClick={() => useEverywhere.setState(true, true)}>{t('widen')}</Button>}
      </Empty>
    );
  }
  return (
    <Empty title={t('none')} official="chancellor">
      <p>{t('examples')}</p>
      {(isUsual ? (['report', 'notes', 'survey'] as const) : (['survey'] as const)).map((key) => (
        <button key={key} type="button" className="example paper" onClick={() => beginEdict({ text: t(key) })}>
          {t(key)}
        </button>
      ))}
      <a href={href('recording')}>{t('watch')}</a>
    </Empty>
  );
}

/** One page of the archive, and the older ones once they are asked for. */
const Page = memo(function OnePage({
  before,
  number = 1,
  workspace,
  ...filter
}: Filter & { before?: number; number?: number; workspace?: string }): ReactElement {
  const [more, setMore] = useState(number < place.pages);
  const showOlder = (): void => {
    place.pages = number + 1;
    setMore(true);
  };
  const page = useApi('listEdicts', { query: { ...filter, workspace, before, limit: PAGE_SIZE } }, changesList);
  return (
    <Loaded from={page}>
      {({ summaries, next }) => (
        <>
          {summaries.map((summary) => (
            <ArchiveRow key={summary.id} stored={summary} placed={!workspace} />
          ))}
          {summaries.length === 0 && !before && (
            <Nothing workspace={workspace} filtered={Object.values(filter).some(Boolean)} />
          )}
          {next !== null &&
            (more ? (
              <Page {...filter} workspace={workspace} before={next} number={number + 1} />
            ) : (
              <Button onClick={showOlder}>{t('older')}</Button>
            ))}
        </>
      )}
    </Loaded>
  );
});

export function Archive(): ReactElement {
  const { q, status, official } = useFilter();
  const project = useProject();
  const everywhere = useEverywhere();
  const workspace = everywhere ? undefined : project;
  const list = useKeptScroll(everywhere ? '' : project);
  const settled = useSettled(q);
  return (
    <section className="archive lacquer" aria-label={t('title')}>
      <header className="side-title">
        <h2>{t('title')}</h2>
        <span className="muted clip">{t('meaning')}</span>
        <Check
          data-command="all-projects"
          aria-label={t('everywhere')}
          checked={everywhere}
          onChange={() => useEverywhere.setState(!everywhere, true)}
        >
          {t('everywhere')}
        </Check>
      </header>
      <search className="archive-filter">
        <input
          type="search"
          maxLength={1000}
          aria-label={common('search')}
          placeholder={common('search')}
          value={q}
          onChange={(event) => useFilter.setState({ q: event.target.value })}
        />
        <select
          aria-label={t('status')}
          value={status}
          onChange={(event) => useFilter.setState({ status: event.target.value as Status })}
        >
          <option value="">{t('status')}</option>
          <Options values={STATUSES} nameOf={statusName} />
        </select>
        <OfficialSelect
          aria-label={t('official')}
          nobody={t('official')}
          value={official}
          onChange={(event) => useFilter.setState({ official: event.target.value })}
        />
      </search>
      <div ref={list} className="archive-list">
        {project && (
          <Page key={workspace} q={settled.trim()} status={status} official={official} workspace={workspace} />
        )}
      </div>
    </section>
  );
}
