import { type ReactElement, useEffect } from 'react';
import { courtStore } from '../../store/court.ts';
import { unsent } from '../../store/draft.ts';
import { href, navigate, useRoute } from '../../store/route.ts';
import { Icon } from '../../ui/index.ts';
import { waitingPetitions } from '../petitions/desk.ts';
import { useNews } from './news.ts';
import { hasReturned, isUnread, useVisits } from './visits.ts';
import { t } from './words.ts';

let greeted = !hasReturned;

/** Counts what is unread. On a return to the court it opens the audience, if that has something to tell. */
export default function AudienceButton(): ReactElement {
  const [view] = useRoute();
  const { endings, stalled } = useNews();
  const read = useVisits((visits) => visits.read);
  const { data } = endings;
  const n = data ? data.ended.filter((ending) => isUnread(ending, read)).length + data.more + stalled.length : 0;
  useEffect(() => {
    if (greeted || !data) return;
    greeted = true;
    const paused = Object.values(courtStore.getState().memorials).some(({ pause }) => pause);
    if (!view && !unsent.getState().edict.text && (n > 0 || paused || waitingPetitions().length > 0))
      navigate('audience');
  }, [data, view, n]);
  // With nothing unread, the next visit can begin here.
  useEffect(() => {
    if (data && n === 0) useVisits.setState({ heard: data.now });
  }, [data, n]);
  const label = n > 0 ? t('unread', { n }) : t('title');
  return (
    <a
      className="button quiet shortcut"
      href={href('audience')}
      aria-label={label}
      title={label}
      aria-current={view === 'audience' ? 'page' : undefined}
    >
      <Icon name="bell" />
      <span className="shortcut-words">{t('short')}</span>
      {n > 0 && <b>{n > 99 ? '99+' : n}</b>}
    </a>
  );
}
