import { type MouseEvent, memo, type ReactElement } from 'react';
import type { State } from '../../../shared/statechart.ts';
import { messages } from '../../i18n/index.ts';
import { figureName, officialMeaning, stateName } from '../../i18n/words.ts';
import { courtStore } from '../../store/court.ts';
import { useCourt } from '../../store/hooks.ts';
import { Portrait } from '../../ui/index.ts';
import { STATE_TONES } from '../../ui/progress.tsx';
import { activityOf } from './activity.ts';
import { stageOrigin } from './origin.ts';
import './roster.css';

const t = messages({
  roster: ['Officials', '百官', '百官'],
  duties: ['{n} assignments', '{n} 件差事', '{n} 件差事'],
});

interface SeatProps {
  id: string;
  official: string;
  name: string;
  state: State;
  activity: string;
  count: number;
}

function openCard(figure: string, { currentTarget }: MouseEvent): void {
  const [seat, origin] = [currentTarget.getBoundingClientRect(), stageOrigin()];
  const shown = courtStore.getState().pointed;
  const closing = shown?.pinned && shown.figure === figure;
  courtStore.setState({
    pointed: closing ? null : { figure, x: seat.x - origin.x, y: seat.y - origin.y, pinned: true },
  });
}

const Seat = memo(function Seat({ id, official, name, state, activity, count }: SeatProps): ReactElement {
  const highlighted = useCourt((court) => court.highlighted.includes(id));
  const meaning = officialMeaning(official);
  const label = [
    `${name} (${meaning}): ${stateName(state)}`,
    activity !== stateName(state) && activity,
    count > 1 && t('duties', { n: count }),
  ];
  return (
    <li>
      <button
        type="button"
        className={`seat tone-${STATE_TONES[state]}`}
        data-state={state}
        data-busy={count > 0}
        title={name}
        data-highlighted={highlighted}
        aria-label={label.filter(Boolean).join('. ')}
        onClick={(event) => openCard(id, event)}
      >
        <Portrait official={official} figure={id} size={48} />
        <strong className="clip">{name}</strong>
        <small className="clip">{meaning}</small>
        <span className="seat-state clip">
          {stateName(state)}
          {count > 1 && ` ×${count}`}
        </span>
      </button>
    </li>
  );
});

export function Roster(): ReactElement {
  const figures = useCourt((state) => state.stage.figures);
  return (
    <section className="roster" aria-label={t('roster')}>
      <ul className="plain-list">
        {figures.map((figure) => (
          <Seat
            key={figure.id}
            id={figure.id}
            official={figure.official}
            name={figureName(figure)}
            state={figure.state}
            activity={figure.duties[0] ? activityOf(figure.duties[0]) : ''}
            count={figure.duties.length}
          />
        ))}
      </ul>
    </section>
  );
}
