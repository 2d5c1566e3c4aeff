import { type ReactElement, useState } from 'react';
import { messages } from '../i18n/index.ts';
import { Archive } from '../panels/archive/Archive.tsx';
import { EdictBox } from '../panels/edict/EdictBox.tsx';
import { features } from '../panels/features.ts';
import { Roster } from '../panels/roster/Roster.tsx';
import { useCourt } from '../store/hooks.ts';
import { href } from '../store/route.ts';
import { Boundary, Icon } from '../ui/index.ts';
import { lazy } from '../ui/lazy.tsx';
import { Scene } from './Scene.tsx';

const MemorialPage = lazy(
  async () => ({ default: (await import('../panels/memorial/MemorialPage.tsx')).MemorialPage }),
  'ahead',
);
const FigureCard = lazy(() => import('../panels/roster/FigureCard.tsx'), 'ahead');
const RecordingPage = lazy(() => import('../panels/replay/RecordingPage.tsx'));

const t = messages({
  palace: ['The palace', '宫城', '宮城'],
  setup: ['First run', '初次设置', '初次設定'],
  watch: ['Watch a recording', '观看录像', '觀看錄影'],
  first: [
    'Want to see the court at work first? It needs no model.',
    '想先看看朝廷如何办事？无需模型。',
    '想先看看朝廷如何辦事？無需模型。',
  ],
  replay: ['Replay', '回放', '重播'],
  recording: ['Recording: nothing is running', '录像：并未实际运行', '錄影：並未實際執行'],
});

function FirstRun(): ReactElement | null {
  const View = useCourt(({ notices }) => features.find(({ firstRun }) => firstRun?.needed(notices))?.firstRun?.view);
  if (!View) return null;
  return (
    <section className="first-run paper frame" aria-label={t('setup')}>
      <div className="first-run-body">
        <Boundary>
          <View />
        </Boundary>
      </div>
      <footer className="lacquer row">
        <span className="grow">{t('first')}</span>
        <a className="button" href={href('recording')}>
          <Icon name="play" />
          {t('watch')}
        </a>
      </footer>
    </section>
  );
}

/** One grid holds the scene and whatever stands beside it. `route` is null while another tab is shown. */
export function CourtPage({ route }: { route: string[] | null }): ReactElement | null {
  const replaying = useCourt((state) => state.replaying);
  const [visited, setVisited] = useState(false);
  if (route && !visited) setVisited(true);
  if (!visited) return null;

  const [first, ...rest] = route ?? [];
  const id = first === 'memorials' ? rest[0] : undefined;
  const path = id ? rest.slice(1) : rest;
  const home = !id && first !== 'recording';
  const view = home ? 'home' : !path[0] ? 'conversation' : path[0] === 'tree' ? 'tree' : 'sheet';
  return (
    <div className="court" hidden={!route} data-view={view} data-replaying={replaying}>
      {route && home && (
        <div className="side frame lacquer">
          <EdictBox />
          <Archive />
        </div>
      )}
      {id && <MemorialPage key={id} id={id} path={path} />}
      {first === 'recording' && <RecordingPage path={path} />}
      <section className="stage frame" aria-label={t('palace')}>
        <Scene>{replaying && <p className="stage-mark">{t(first === 'recording' ? 'recording' : 'replay')}</p>}</Scene>
      </section>
      {route && home && <FirstRun />}
      <Roster />
      <Boundary quiet>
        <FigureCard />
      </Boundary>
    </div>
  );
}
