import { useEffect, useMemo, useState } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { projectName } from '../../../shared/projects.ts';
import { oneLine } from '../../../shared/summary.ts';
import { formatTime } from '../../i18n/format.ts';
import { statusName } from '../../i18n/words.ts';
import { courtStore } from '../../store/court.ts';
import { beginEdict, unsent } from '../../store/draft.ts';
import { useApi, useSettled } from '../../store/hooks.ts';
import { currentProject } from '../../store/projects.ts';
import { navigate, useRoute } from '../../store/route.ts';
import { type Command, slot } from '../features.ts';
import { actions, files, priorities, views } from './commands.ts';
import { controlsOnPage } from './controls.ts';
import { type Group, matching } from './match.ts';
import { t } from './words.ts';

/** Before anything is typed, the palette leaves room for places to go. */
const FIRST_CONTROLS = 6;
const RECENT_MEMORIALS = 3;
const FOUND_MEMORIALS = 20;
const LISTED_IN_A_GROUP = 50;
const SEARCH_DELAY_MS = 80;

/** Each feature's commands join as they come, and one that fails leaves the others. */
function useAdded(memorial: Memorial | undefined): Command[] {
  const [added, setAdded] = useState<Command[][]>([]);
  useEffect(() => {
    slot('commands').forEach((ask, index) => {
      const keep = (commands: Command[]): void => setAdded((all) => Object.assign([...all], { [index]: commands }));
      Promise.resolve(ask(memorial)).then(keep, () => {});
    });
  }, [memorial]);
  return added.flatMap((commands) => commands ?? []);
}

/** The archive's own search, which also sees replies and the names of files, in every project. */
function useMemorials(query: string): { found: Command[]; searching: boolean } {
  const q = useSettled(query, SEARCH_DELAY_MS);
  const { data, loading } = useApi('listEdicts', { query: { q, limit: q ? FOUND_MEMORIALS : RECENT_MEMORIALS } });
  const searching = q !== query || loading;
  const found = (data?.summaries ?? []).map(({ id, title, status, issuedAt, workspace }) => ({
    label: title,
    hint: [
      workspace && workspace !== currentProject() && projectName(workspace),
      statusName(status),
      formatTime(issuedAt),
    ]
      .filter(Boolean)
      .join(' · '),
    run: () => navigate('memorials', id),
  }));
  return {
    found: searching ? (matching([{ title: '', commands: found }], query)[0]?.commands ?? []) : found,
    searching,
  };
}

/** What the palette offers for a query. The page is read once, as the palette opens. */
export function useGroups(query: string): { groups: Group[]; searching: boolean } {
  const [view, id = ''] = useRoute();
  const [memorial] = useState(() => (view === 'memorials' ? courtStore.getState().memorials[id] : undefined));
  const own = useMemo(
    () => ({
      here: [...controlsOnPage(), ...(memorial ? priorities(memorial) : [])],
      files: memorial ? files(memorial) : [],
      views: views(),
      actions: actions(),
    }),
    [memorial],
  );
  const added = useAdded(memorial);
  const { found, searching } = useMemorials(query);
  const memorials = { title: t('memorials'), commands: found };
  const here = { title: t('here'), commands: own.here };
  const anywhere = [
    { title: t('views'), commands: own.views },
    { title: t('actions'), commands: [...own.actions, ...added] },
  ];
  const draft: Command = {
    label: t('draft', { text: oneLine(query, 60) }),
    run: () => beginEdict({ text: [unsent.getState().edict.text, query].filter(Boolean).join('\n') }),
  };
  const groups = query
    ? [
        ...matching([here, { title: t('files'), commands: own.files }, ...anywhere], query),
        memorials,
        { title: '', commands: [draft] },
      ]
    : [{ ...here, commands: here.commands.slice(0, FIRST_CONTROLS) }, memorials, ...anywhere];
  return {
    groups: groups.flatMap(({ title, commands }) =>
      commands.length > 0 ? { title, commands: commands.slice(0, LISTED_IN_A_GROUP) } : [],
    ),
    searching,
  };
}
