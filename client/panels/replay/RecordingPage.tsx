import { type ReactElement, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { isLive } from '../../../shared/memorial.ts';
import { LEFT_OUT } from '../../../shared/replay.ts';
import { messageOf, request } from '../../store/api.ts';
import { courtStore, type OpenRecording } from '../../store/court.ts';
import { openFile } from '../../store/files.ts';
import { useCourt } from '../../store/hooks.ts';
import { closeRecording, openRecording } from '../../store/recording.ts';
import { type Replay, replayStore } from '../../store/replay.ts';
import { navigate } from '../../store/route.ts';
import { Absent, OpenMemorial } from '../memorial/MemorialPage.tsx';
import { t } from './words.ts';

/** Long enough to see the delivered file laid before the throne. */
const CEREMONY_MS = 4000;

/** Playing ends on the delivered file, unless the viewer has turned elsewhere, and begins again at the palace. */
function useFinale(recording: OpenRecording | undefined, tab: string): void {
  useEffect(() => {
    if (!recording?.included.includes('files')) return;
    const { id, outcome, files } = recording.memorial;
    const delivered = files.find(({ path }) => path === outcome?.files[0]) ?? files.findLast(({ after }) => after);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = replayStore.subscribe(({ replay: now }, { replay: before }) => {
      clearTimeout(timer);
      if (!now || !before) return;
      const ended = now.index === now.events.length - 1 && !isLive(now.memorial.status);
      if (tab === 'files' && now.index < before.index) navigate('recording');
      if (!tab && ended && before.playing && delivered)
        timer = setTimeout(openFile, CEREMONY_MS / now.speed, id, delivered.path);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [recording, tab]);
}

function noteOn({ alone }: OpenRecording, { events }: Replay): string {
  if (!alone) return t('firstRun');
  const models = new Set(events.flatMap((event) => (event.type === 'model_started' ? event.payload.model : [])));
  return t('sent', { models: [...models].join(', ') || LEFT_OUT, mark: LEFT_OUT });
}

/** The recording that a replay's file came with or, on the court's own page, the one for the first run. */
export default function RecordingPage({ path }: { path: string[] }): ReactElement {
  const recording = useCourt((state) => state.recording);
  const replay = useStore(replayStore, (state) => state.replay);
  const [error, setError] = useState<string>();
  useFinale(recording, path[0] ?? '');
  useEffect(() => {
    if (courtStore.getState().recording?.alone) return;
    const left = new AbortController();
    request({ method: 'GET', url: '/recording.json' }, left.signal)
      .then(async (response) => openRecording(await response.json(), false))
      .catch((failure) => setError(messageOf(failure)));
    return () => {
      left.abort();
      closeRecording();
    };
  }, []);
  if (!recording || !replay) return <Absent title={t('noRecording')} error={error} />;
  const note = noteOn(recording, replay);
  return <OpenMemorial present={recording.memorial} shown={replay.memorial} path={path} note={note} />;
}
