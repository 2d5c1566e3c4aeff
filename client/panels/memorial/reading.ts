import { useState } from 'react';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { preferences } from '../../store/preferences.ts';
import './reading.css';

export interface Reading {
  on: boolean;
  toggle(): void;
}

/** A memorial that has ended opens as the last such one was left. One that ends while it is watched keeps the palace. */
export function useReading({ status }: Memorial): Reading {
  const [on, setOn] = useState(() => !isLive(status) && preferences.getState().reading);
  function toggle(): void {
    setOn(!on);
    if (!isLive(status)) preferences.setState({ reading: !on });
  }
  return { on, toggle };
}
