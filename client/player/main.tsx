// The script of a replay's file: the page's own court, without a server behind it.
import { createRoot } from 'react-dom/client';
import '../styles/index.ts';
import { RECORDING_ELEMENT, type Recording } from '../../shared/replay.ts';
import { oneLine } from '../../shared/summary.ts';
import { followLanguage } from '../i18n/index.ts';
import { courtStore } from '../store/court.ts';
import { openRecording } from '../store/recording.ts';
import { Player } from './Player.tsx';

const recording: Recording = JSON.parse(document.getElementById(RECORDING_ELEMENT)?.textContent ?? '');
const roster = recording.roster.map((official) => ({ ...official, work: '' }));

followLanguage();
courtStore.setState({ connection: 'online', roster, notices: { court: { roster, traits: recording.traits } } });
openRecording(recording, true);
document.title = `${oneLine(courtStore.getState().recording?.memorial.edict.text ?? '')} · Vermilion`;
createRoot(document.getElementById('root') as HTMLElement).render(<Player />);
