import type { ReactElement } from 'react';
import { CLERK } from '../../shared/officials.ts';
import { portraitUrl } from '../art/portrait.ts';
import { useCourt } from '../store/hooks.ts';

interface PortraitProps {
  official: string;
  /** A clerk's figure id, from which their look comes. */
  figure?: string;
  size?: 24 | 48 | 72;
}

export function Portrait({ official, figure, size = 24 }: PortraitProps): ReactElement {
  const look = useCourt((state) => state.roster.find(({ id }) => id === official)?.look);
  const source = portraitUrl(official === 'kernel' ? 'chancellor' : official, official === CLERK ? figure : look);
  return <img className="portrait" src={source} width={size} height={size} alt="" />;
}
