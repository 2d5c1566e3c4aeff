import { type ReactElement, useEffect } from 'react';
import { messages } from '../i18n/index.ts';
import { LANGUAGE_OPTIONS } from '../i18n/languages.ts';
import { Brand } from '../shell/Brand.tsx';
import { CourtPage } from '../shell/CourtPage.tsx';
import { useCourt } from '../store/hooks.ts';
import { preferences } from '../store/preferences.ts';
import { redirect, useRoute } from '../store/route.ts';
import { Boundary, Choice } from '../ui/index.ts';
import '../shell/shell.css';
import '../shell/phone.css';
import './player.css';

const t = messages({
  about: [
    'A team of LLM agents at work, replayed from its journal',
    '一队大模型智能体的办事经过，据起居注回放',
    '一隊大模型代理的辦事經過，據起居注重播',
  ],
  language: ['Language', '语言', '語言'],
});

const START = ['recording'];

export function Player(): ReactElement {
  const language = useCourt((state) => state.language);
  const route = useRoute();
  const within = route[0] === START[0];
  useEffect(() => {
    if (!within) redirect(...START);
  }, [within]);
  return (
    <div className="app player">
      <header className="top-bar lacquer">
        <Brand />
        <p className="muted clip grow">{t('about')}</p>
        <Choice
          label={t('language')}
          value={language}
          options={LANGUAGE_OPTIONS}
          onChange={(chosen) => preferences.setState({ language: chosen })}
        />
      </header>
      <main>
        <Boundary key={language}>
          <CourtPage route={within ? route : START} />
        </Boundary>
      </main>
    </div>
  );
}
