import { useEffect } from 'react';
import type { Shape } from '../../../shared/answers/index.ts';
import type { CourtEvent } from '../../../shared/events/index.ts';
import type { ScheduleView } from '../../../shared/routines.ts';
import { type Resource, useApi } from '../../store/hooks.ts';
import { useEntries } from '../entries/data.ts';
import { useVisits } from './visits.ts';

const CHANGES: CourtEvent['type'][] = ['edict_finished', 'edict_followed_up', 'assignment_retried', 'events_erased'];

interface News {
  endings: Resource<Shape<'Endings'>>;
  /** Standing edicts that cannot run, or whose last run issued nothing. A run that failed is among the endings. */
  stalled: ScheduleView[];
}

export function useNews(): News {
  const since = useVisits((visits) => visits.since);
  const endings = useApi('listEndings', { query: { since } }, ({ type }) => CHANGES.includes(type));
  const schedules = useEntries('listSchedules').data ?? [];
  const from = endings.data?.since;
  // A first visit goes a day back, and stays there.
  useEffect(() => {
    if (since === undefined && from !== undefined) useVisits.setState({ since: from });
  }, [since, from]);
  const stalled = schedules.filter(
    ({ settings, problem, last }) =>
      !settings.paused && (problem || (last?.problem && !last.edictId && last.at > (from ?? Infinity))),
  );
  return { endings, stalled };
}
