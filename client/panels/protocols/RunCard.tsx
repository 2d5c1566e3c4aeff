import type { ReactElement } from 'react';
import { runOf } from '../../../shared/fold/protocol.ts';
import { COORDINATOR } from '../../../shared/protocol/topics.ts';
import { shipped } from '../../i18n/shipped.ts';
import { href } from '../../store/route.ts';
import type { MemorialProps } from '../features.ts';
import { lightOf, nameOf, progressOf } from './lights.ts';
import { t } from './words.ts';
import './protocols.css';

export default function RunCard({ memorial }: MemorialProps): ReactElement {
  const run = runOf(memorial);
  const { protocol } = run;
  const hats = [...protocol.hats.map(({ id }) => id), COORDINATOR]
    .map((id) => ({ id, ...lightOf(memorial, run, id) }))
    .filter(({ id, activations }) => id !== COORDINATOR || activations > 0);
  return (
    <div className="card stack protocol-card">
      <div className="row">
        <strong className="clip grow">{shipped(protocol.name)}</strong>
        <a href={href('memorials', memorial.id, 'protocol')}>{t('details')}</a>
      </div>
      <ul className="plain-list protocol-chips">
        {hats.map(({ id, state, activations }) => (
          <li key={id} data-state={state ?? (activations > 0 ? 'visited' : 'unvisited')}>
            {nameOf(protocol, id)}
            {activations > 1 && ` ×${activations}`}
            {state && <span className="sr-only">: {t(state)}</span>}
          </li>
        ))}
      </ul>
      <small className="muted">{progressOf(run)}</small>
    </div>
  );
}
