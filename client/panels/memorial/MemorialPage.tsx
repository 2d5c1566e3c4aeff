import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { figureId } from '../../../shared/presence.ts';
import { messageOf } from '../../store/api.ts';
import { courtStore } from '../../store/court.ts';
import { holdMemorial, loadMemorial } from '../../store/feed.ts';
import { memorialAddress } from '../../store/files.ts';
import { useCourt } from '../../store/hooks.ts';
import { replayStore, stopReplay } from '../../store/replay.ts';
import { href } from '../../store/route.ts';
import { Boundary, Empty, Loading, Sheet } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import { useVisible } from '../../ui/visible.ts';
import { markRead } from '../audience/visits.ts';
import { slot } from '../features.ts';
import { Linking } from '../files/Linking.tsx';
import { Citing } from '../web/Citing.tsx';
import { Conversation } from './Conversation.tsx';
import { MemorialHead } from './MemorialHead.tsx';
import { PlaceContext } from './place.ts';
import { ReplayBar } from './ReplayBar.tsx';
import { ReplyBox } from './ReplyBox.tsx';
import { useReading } from './reading.ts';
import { t } from './words.ts';
import './memorial.css';

const TreeView = lazy(() => import('../tree/TreeView.tsx'));

/** Lights up the memorial's officials in the scene and the roster, or only the one whose step is chosen. */
function useHighlight(memorial: Memorial, step: string | undefined): void {
  const all = Object.values(memorial.assignments);
  const chosen = all.find(({ id }) => step?.startsWith(`${id}.`));
  const figures = [...new Set((chosen ? [chosen] : all).map((assignment) => figureId(memorial, assignment)))].join(
    '\n',
  );
  useEffect(() => {
    courtStore.setState({ highlighted: figures ? figures.split('\n') : [] });
    return () => courtStore.setState({ highlighted: [] });
  }, [figures]);
}

interface OpenProps {
  present: Memorial;
  shown: Memorial;
  path: string[];
  /** What a recording says of itself. */
  note?: string;
}

export function OpenMemorial({ present, shown, path: [tab = '', ...path], note }: OpenProps): ReactElement {
  const { id } = present;
  const replaying = shown !== present;
  const included = useCourt(({ recording }) => (recording?.memorial === present ? recording.included : undefined));
  const place = useMemo(
    () => ({
      base: memorialAddress(id),
      replaying,
      recorded: included !== undefined,
      filed: included?.includes('files') ?? !replaying,
    }),
    [id, replaying, included],
  );
  const View = slot('memorialTabs').find((each) => each.id === tab)?.view;
  const choice = useReading(shown);
  const reading = tab || replaying ? undefined : choice;
  useHighlight(shown, tab === 'tree' ? path[0] : undefined);
  return (
    <PlaceContext value={place}>
      <Citing memorial={place.recorded ? undefined : present}>
        <Linking workspace={present.edict.workspace} memorial={present}>
          <article className={`side frame lacquer ${reading?.on ? 'reading' : ''}`} aria-label={t('memorial')}>
            <MemorialHead memorial={shown} present={present} tab={tab} reading={reading} />
            <Conversation key={String(replaying)} memorial={shown} previews={!tab} />
            <div className="memorial-foot lacquer">
              {replaying ? <ReplayBar note={note} /> : <ReplyBox memorial={shown} />}
            </div>
          </article>
          {tab === 'tree' ? (
            <Boundary quiet>
              <TreeView key={String(replaying)} memorial={shown} chosen={path[0]} />
            </Boundary>
          ) : (
            tab && <Sheet key={tab}>{View && <View memorial={present} path={path} />}</Sheet>
          )}
        </Linking>
      </Citing>
    </PlaceContext>
  );
}

export function Absent({ title, error }: { title: string; error: string | undefined }): ReactElement {
  return (
    <div className="side frame lacquer">
      <div className="conversation stack">
        {error === undefined ? (
          <Loading />
        ) : (
          <Empty title={title}>
            <p>{error}</p>
            <a href={href()}>{t('back')}</a>
          </Empty>
        )}
      </div>
    </div>
  );
}

export function MemorialPage({ id, path }: { id: string; path: string[] }): ReactElement {
  const present = useCourt((state) => (Object.hasOwn(state.memorials, id) ? state.memorials[id] : undefined));
  const wanted = useCourt((state) => state.connection === 'online') && !present;
  const past = useStore(replayStore, ({ replay }) => (replay?.memorial.id === id ? replay.memorial : undefined));
  const [error, setError] = useState<string>();
  useEffect(() => {
    holdMemorial(id);
    return stopReplay;
  }, [id]);
  const seenAt = useVisible() && present && !isLive(present.status) ? present.updatedAt : undefined;
  useEffect(() => {
    if (seenAt) markRead(id, seenAt);
  }, [id, seenAt]);
  useEffect(() => {
    if (!wanted) return;
    setError(undefined);
    loadMemorial(id).catch((failure) => setError(messageOf(failure)));
  }, [id, wanted]);
  return present ? (
    <OpenMemorial present={present} shown={past ?? present} path={path} />
  ) : (
    <Absent title={t('missing')} error={error} />
  );
}
