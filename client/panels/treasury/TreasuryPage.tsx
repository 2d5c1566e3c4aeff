import type { ReactElement } from 'react';
import type { CourtEvent } from '../../../shared/events/index.ts';
import type { Treasury } from '../../../shared/wire.ts';
import { officialMeaning, officialName } from '../../i18n/words.ts';
import { useApi } from '../../store/hooks.ts';
import { href, redirect } from '../../store/route.ts';
import { Choice, Empty, Loaded, Panel, Plugged, Portrait } from '../../ui/index.ts';
import { type PageProps, slot } from '../features.ts';
import { BarChart, DayChart } from './charts.tsx';
import { MEASURES, type Measure, type MeasureName, t } from './measures.ts';
import './treasury.css';

const PERIODS = [7, 30, 90];
/** Summing a large archive takes the server a while, so a busy court is not asked after every call. */
const REFRESH_MS = 2000;
const NAMES = Object.keys(MEASURES) as MeasureName[];

const changesSpending = ({ type, payload }: CourtEvent): boolean =>
  'usage' in payload || type === 'edict_finished' || type === 'events_erased';

function Charts({
  treasury: { byDay, byOfficial, byEdict },
  measure,
}: {
  treasury: Treasury;
  measure: Measure;
}): ReactElement {
  const officials = byOfficial.map(({ official, usage }) => ({
    id: official,
    usage,
    name: (
      <span className="bar-name">
        <Portrait official={official} />
        {officialName(official)} <small className="muted clip">{officialMeaning(official)}</small>
      </span>
    ),
  }));
  const edicts = byEdict.map(({ id, title, usage }) => ({
    id,
    usage,
    name: (
      <a className="clip" href={href('memorials', id)}>
        {title}
      </a>
    ),
  }));
  return (
    <>
      <div className="card stack">
        <h3>{t('byDay')}</h3>
        <DayChart days={byDay} measure={measure} />
      </div>
      <div className="treasury-pair">
        <div className="card stack">
          <h3>{t('byOfficial')}</h3>
          <BarChart label={t('byOfficial')} rows={officials} measure={measure} />
        </div>
        <div className="card stack">
          <h3>
            {t('byEdict')} <small className="muted">{t('byEdictHint')}</small>
          </h3>
          <BarChart label={t('byEdict')} rows={edicts} measure={measure} />
        </div>
      </div>
    </>
  );
}

export default function TreasuryPage({ path }: PageProps): ReactElement {
  const chosen = NAMES.find((name) => name === path[0]) ?? 'tokens';
  const days = PERIODS.find((period) => period === Number(path[1])) ?? 30;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const treasury = useApi('getTreasury', { query: { days, timeZone } }, changesSpending, REFRESH_MS);
  const periods = PERIODS.map((n) => ({ value: n, label: t('days', { n }) }));
  const show = (name: MeasureName, period: number): void => redirect('treasury', name, String(period));
  return (
    <>
      <Panel
        title={t('title')}
        hint={t('hint')}
        actions={
          <Choice label={t('period')} value={days} options={periods} onChange={(period) => show(chosen, period)} />
        }
      >
        <Loaded from={treasury}>
          {(data) =>
            data.total.modelCalls === 0 ? (
              <Empty title={t('nothing')} official="revenue" />
            ) : (
              <>
                <fieldset className="treasury-totals" aria-label={t('measure')}>
                  {NAMES.map((name) => (
                    <button
                      key={name}
                      type="button"
                      className={name === chosen ? 'card lacquer' : 'card'}
                      aria-pressed={name === chosen}
                      onClick={() => show(name, days)}
                    >
                      {t(name)}
                      <strong>{MEASURES[name].text(data.total)}</strong>
                      <small className="muted">{MEASURES[name].note(data.total)}</small>
                    </button>
                  ))}
                </fieldset>
                <Charts treasury={data} measure={MEASURES[chosen]} />
              </>
            )
          }
        </Loaded>
      </Panel>
      <Plugged views={slot('treasury')} props={{ days }} />
    </>
  );
}
