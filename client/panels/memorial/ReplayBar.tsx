import { type ReactElement, use } from 'react';
import { useStore } from 'zustand';
import { formatDuration } from '../../i18n/format.ts';
import { useCourt } from '../../store/hooks.ts';
import { replayStore, steerReplay, stopReplay } from '../../store/replay.ts';
import { navigate } from '../../store/route.ts';
import { Button, Choice } from '../../ui/index.ts';
import { PlaceContext } from './place.ts';
import { t } from './words.ts';

const SPEEDS = [1, 2, 8].map((value) => ({ value, label: `${value}×` }));

export function ReplayBar({ note }: { note?: string }): ReactElement | null {
  const replay = useStore(replayStore, (state) => state.replay);
  const { recorded } = use(PlaceContext);
  const alone = useCourt(({ recording }) => recording?.alone);
  if (!replay) return null;
  const { events, index, playing, speed, memorial } = replay;
  const last = events.length - 1;
  const clock = [memorial.updatedAt, events[last]?.at ?? 0]
    .map((at) => formatDuration(at - memorial.issuedAt))
    .join(' / ');
  return (
    <section className="replay-bar" aria-label={t('replay')} data-commands={t('replay')}>
      {note && <small className="muted">{note}</small>}
      <div className="row">
        <Button
          kind="primary"
          icon={playing ? 'pause' : 'play'}
          label={t(playing ? 'halt' : 'play')}
          autoFocus
          onClick={() => steerReplay({ playing: !playing, index: index === last ? 0 : index })}
        />
        <input
          className="grow"
          type="range"
          aria-label={t('moment')}
          aria-valuetext={clock}
          max={last}
          value={index}
          onChange={(event) => steerReplay({ index: event.target.valueAsNumber, playing: false })}
        />
      </div>
      <div className="row">
        <Choice label={t('speed')} value={speed} options={SPEEDS} onChange={(value) => steerReplay({ speed: value })} />
        <small className="muted grow">{clock}</small>
        {!alone && <Button small icon="close" label={t('leave')} onClick={recorded ? () => navigate() : stopReplay} />}
      </div>
    </section>
  );
}
