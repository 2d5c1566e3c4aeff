import type { ReactElement } from 'react';
import { translate } from '../../i18n/words.ts';
import { useVaultStatus } from './live.ts';
import { t } from './words.ts';

/** Says so whenever search by meaning is not all there. */
export function ModelNote(): ReactElement | null {
  const status = useVaultStatus();
  if (!status) return null;
  const { count, unembedded } = status;
  const { state, done, error = '' } = status.model;
  if (state === 'idle' || (state === 'ready' && unembedded === 0)) return null;
  const text =
    state === 'ready' ? t('indexing', { done: count - unembedded, count }) : t(state, { error: translate(error) });
  const share = state === 'ready' ? 1 - unembedded / count : done;
  return (
    <div className={`note vault-note tone-${state === 'failed' ? 'warn' : 'info'}`} role="status">
      <span>{text}</span>
      {share !== undefined && <progress aria-label={text} value={share} />}
    </div>
  );
}
