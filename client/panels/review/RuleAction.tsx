import type { ReactElement } from 'react';
import type { Breach } from '../../../shared/events/review.ts';
import { Badge } from '../../ui/index.ts';
import { actionName } from './words.ts';

const TONES = { warn: 'warn', approve: 'info', block: 'bad' } as const;

export function RuleAction({ action }: Pick<Breach, 'action'>): ReactElement {
  return <Badge tone={TONES[action]}>{actionName(action)}</Badge>;
}
