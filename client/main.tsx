import { createRoot } from 'react-dom/client';
import '@fontsource/fusion-pixel-12px-proportional-sc';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/frames.css';
import './styles/states.css';
import { followLanguage } from './i18n/index.ts';
import { App } from './shell/App.tsx';
import { connect } from './store/connection.ts';
import { guardPresses } from './store/presses.ts';

guardPresses();
followLanguage();
connect();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
