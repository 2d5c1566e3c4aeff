import type { ReactElement } from 'react';
import { messages } from '../i18n/index.ts';
import { slot } from '../panels/features.ts';
import { PaletteButton } from '../panels/palette/PaletteButton.tsx';
import { Petitions } from '../panels/petitions/Petitions.tsx';
import { beginEdict } from '../store/draft.ts';
import { useCourt } from '../store/hooks.ts';
import { href, useRoute } from '../store/route.ts';
import { useKeys } from '../ui/hooks.ts';
import { Boundary, Empty, Sheet } from '../ui/index.ts';
import { lazy } from '../ui/lazy.tsx';
import { isTyping } from '../ui/typing.ts';
import { useAttention } from './attention.ts';
import { CourtPage } from './CourtPage.tsx';
import { SettingsPage } from './SettingsPage.tsx';
import { SignIn } from './SignIn.tsx';
import { TopBar } from './TopBar.tsx';
import { Warnings } from './Warnings.tsx';
import './shell.css';
import './phone.css';
import './shortcuts.css';

const AudienceButton = lazy(() => import('../panels/audience/AudienceButton.tsx'), 'ahead');
const ProjectNotice = lazy(() => import('../panels/projects/ProjectNotice.tsx'), 'ahead');
const AudiencePage = lazy(() => import('../panels/audience/AudiencePage.tsx'));

const t = messages({
  lost: ['There is no such page', '没有这个页面', '沒有這個頁面'],
  home: ['Back to the court', '返回朝堂', '返回朝堂'],
});

const COURT_ADDRESSES = ['', 'memorials', 'recording'];

function TabPage({ id, path }: { id: string; path: string[] }): ReactElement {
  if (id === 'settings') return <SettingsPage path={path} />;
  const View = id === 'audience' ? AudiencePage : slot('tabs').find((tab) => tab.id === id)?.view;
  return (
    <Sheet>
      {View ? (
        <View path={path} />
      ) : (
        <Empty title={t('lost')}>
          <a href={href()}>{t('home')}</a>
        </Empty>
      )}
    </Sheet>
  );
}

function SignedIn(): ReactElement {
  const route = useRoute();
  const [first = '', ...path] = route;
  const atCourt = COURT_ADDRESSES.includes(first);
  useAttention();
  useKeys((event) => {
    if (event.key !== '/' || isTyping() || (event.target as Element).closest('dialog')) return;
    event.preventDefault();
    beginEdict();
  });
  return (
    <div className="app">
      <header className="app-head lacquer">
        <TopBar current={atCourt ? '' : first} />
        <div className="shortcuts">
          <Boundary quiet>
            <AudienceButton />
          </Boundary>
          <PaletteButton />
        </div>
      </header>
      <Warnings />
      <Boundary quiet>
        <ProjectNotice />
      </Boundary>
      <Petitions listed={first === 'audience'} />
      <main>
        {/* The court stays mounted behind the other tabs, so the scene is there at once on return. */}
        <CourtPage route={atCourt ? route : null} />
        {!atCourt && <TabPage key={first} id={first} path={path} />}
      </main>
    </div>
  );
}

export function App(): ReactElement {
  const language = useCourt((state) => state.language);
  const signedOut = useCourt((state) => state.connection === 'signed-out');
  return <Boundary key={language}>{signedOut ? <SignIn /> : <SignedIn />}</Boundary>;
}
