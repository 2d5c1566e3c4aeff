import { createRoot } from 'react-dom/client';
import './styles/index.ts';
import { followLanguage } from './i18n/index.ts';
import { App } from './shell/App.tsx';
import { connect } from './store/connection.ts';
import { guardPresses } from './store/presses.ts';

guardPresses();
followLanguage();
connect();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
