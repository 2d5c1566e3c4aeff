import { type ReactElement, type ReactNode, useEffect, useLayoutEffect } from 'react';
import type { Shape } from '../../../shared/answers/index.ts';
import { isLive } from '../../../shared/memorial.ts';
import type { ScheduleView } from '../../../shared/routines.ts';
import { formatTime } from '../../i18n/format.ts';
import { api } from '../../store/api.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { Button, Empty, Loaded, Panel, Problem, type Tone } from '../../ui/index.ts';
import { useVisible } from '../../ui/visible.ts';
import { putOff } from '../petitions/desk.ts';
import { onPetitionKey } from '../petitions/keys.ts';
import { PetitionForm, useArmed, usePetitions } from '../petitions/Petitions.tsx';
import { useNews } from './news.ts';
import { EndedItem, LiveItem, StalledItem } from './Reports.tsx';
import { type Ending, useVisits } from './visits.ts';
import { t } from './words.ts';
import './audience.css';

const wentWrong = ({ status }: Ending): boolean => status !== 'completed' && status !== 'cancelled';

function Held({ n }: { n: number }): ReactElement {
  const { run, error } = useAction();
  return (
    <div className="note tone-warn">
      {t('held', { n })}
      <Button small kind="primary" icon="sun" onClick={() => run(() => api('openCourt'))}>
        {t('open')}
      </Button>
      <Problem error={error} />
    </div>
  );
}

/** Each is shown whole, as in its dialog, so that what is approved is what was seen. */
function usePetitionCards(): ReactElement[] {
  const petitions = usePetitions();
  const armed = useArmed(petitions.map(({ id }) => id).join());
  // What was seen here and left does not spring up over the next view.
  useLayoutEffect(() => putOff, []);
  return petitions.map((petition) => (
    <article
      key={petition.id}
      className="petition audience-petition"
      aria-labelledby={`request-${petition.id}`}
      onKeyDown={onPetitionKey}
    >
      <PetitionForm petition={petition} armed={armed} />
    </article>
  ));
}

function Agenda({ endings, stalled }: { endings: Shape<'Endings'>; stalled: ScheduleView[] }): ReactElement {
  const live = Object.values(useCourt((state) => state.memorials)).filter(({ status }) => isLive(status));
  const adjourned = useCourt((state) => !state.session.open);
  const asking = new Set(usePetitions().map(({ edictId }) => edictId));
  const held = live.filter(({ status }) => adjourned && status === 'pending');
  const running = live.filter((each) => !each.pause && !asking.has(each.id) && !held.includes(each));
  const ended = (wrong: boolean): ReactElement[] =>
    endings.ended.flatMap((each) => (wentWrong(each) === wrong ? <EndedItem key={each.id} ending={each} /> : []));
  const waits = [
    ...usePetitionCards(),
    ...live.flatMap((each) => (each.pause ? <LiveItem key={each.id} memorial={each} /> : [])),
    ...(held.length > 0 ? [<Held key="held" n={held.length} />] : []),
  ];
  const parts: [title: string, tone: Tone, items: ReactNode[]][] = [
    [t('waits'), 'seal', waits],
    [t('wrong'), 'bad', [...stalled.map((each) => <StalledItem key={each.name} schedule={each} />), ...ended(true)]],
    [t('ended'), 'good', ended(false)],
    [t('running'), 'info', running.map((each) => <LiveItem key={each.id} memorial={each} />)],
  ];
  const sections = parts.map(
    ([title, tone, items]) =>
      items.length > 0 && (
        <section key={tone} className="stack" aria-label={title}>
          <h3 className="row">
            {title} <span className={`badge tone-${tone}`}>{items.length}</span>
          </h3>
          {items}
        </section>
      ),
  );
  if (!sections.some(Boolean)) {
    return (
      <Empty title={t('nothing')} official="chancellor">
        <p>{t('nothingHint')}</p>
        <Button data-command onClick={() => useVisits.setState({ since: undefined })}>
          {t('lastDay')}
        </Button>
      </Empty>
    );
  }
  const [waiting, ...told] = sections;
  return (
    <div className="audience">
      {waiting}
      {told.some(Boolean) && (
        <div className="stack audience-told">
          {told}
          {endings.more > 0 && <p className="muted">{t('more', { n: endings.more })}</p>}
        </div>
      )}
    </div>
  );
}

export default function AudiencePage(): ReactElement {
  const { endings, stalled } = useNews();
  const { since, now, ended = [] } = endings.data ?? {};
  const visible = useVisible();
  useEffect(() => {
    if (visible && now) useVisits.setState({ heard: now });
  }, [visible, now]);
  const clear = (ended.length > 0 || stalled.some(({ problem }) => !problem)) && (
    <Button small icon="check" onClick={() => useVisits.setState({ since: now })}>
      {t('clear')}
    </Button>
  );
  return (
    <Panel
      title={t('title')}
      hint={since === undefined ? undefined : t('since', { time: formatTime(since) })}
      actions={clear}
    >
      <Loaded from={endings}>{(data) => <Agenda endings={data} stalled={stalled} />}</Loaded>
    </Panel>
  );
}
