import type { ReactElement } from 'react';
import { Schedules } from './Schedules.tsx';
import { Templates } from './Templates.tsx';

export default function RoutinesPage(): ReactElement {
  return (
    <div className="stack entry-sections">
      <Templates />
      <Schedules />
    </div>
  );
}
