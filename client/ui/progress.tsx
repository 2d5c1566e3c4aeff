import type { ReactElement } from 'react';
import type { Status } from '../../shared/events/core.ts';
import type { Stage } from '../../shared/memorial.ts';
import type { State } from '../../shared/statechart.ts';
import { stageName, stateName, statusName } from '../i18n/words.ts';
import { useCourt } from '../store/hooks.ts';
import { Badge, type Tone } from './controls.tsx';

const STAGES: Stage[] = ['drafted', 'accepted', 'dispatched', 'reported'];

const STATUS_TONES: Record<Status, Tone> = {
  pending: 'plain',
  in_progress: 'info',
  paused: 'warn',
  completed: 'good',
  completed_with_issues: 'warn',
  rejected: 'bad',
  failed: 'bad',
  cancelled: 'plain',
};

export const STATE_TONES: Record<State, Tone> = {
  IDLE: 'plain',
  THINKING: 'info',
  ACTING: 'good',
  WAITING: 'warn',
  WAITING_FOR_HUMAN: 'seal',
  ERROR: 'bad',
  SLEEPING: 'plain',
};

export function StatusBadge({ id, status }: { id: string; status: Status }): ReactElement {
  const asks = useCourt(({ approvals, questions }) =>
    [...approvals, ...questions].some(({ edictId }) => edictId === id),
  );
  if (asks) return <Badge tone="seal">{stateName('WAITING_FOR_HUMAN')}</Badge>;
  return <Badge tone={STATUS_TONES[status]}>{statusName(status)}</Badge>;
}

/** `bare` leaves out the stages' names. */
export function StageStrip({ stage, status, bare }: { stage: Stage; status: Status; bare?: boolean }): ReactElement {
  const reached = STAGES.indexOf(stage);
  return (
    <span className={`stages tone-${STATUS_TONES[status]}`} role="img" aria-label={stageName(stage)}>
      {STAGES.map((each, index) => (
        <span key={each} className={index < reached ? 'passed' : index === reached ? 'passed present' : ''}>
          {!bare && stageName(each)}
        </span>
      ))}
    </span>
  );
}
