import type { ReactElement } from 'react';
import { create } from 'zustand';
import { fact } from '../../../shared/facts/index.ts';
import type { ProviderSettings } from '../../../shared/settings/providers.ts';
import type { Connection } from '../../../shared/setup.ts';
import { formatDuration } from '../../i18n/format.ts';
import { common, translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import type { Action } from '../../store/hooks.ts';
import { navigate } from '../../store/route.ts';
import { Button } from '../../ui/index.ts';
import { t } from './words.ts';

export interface Candidate {
  name: string;
  provider: ProviderSettings;
  key?: string;
}

/** Outlives the first-run screen, which closes the moment a model is saved. */
const useLastTest = create<{ connection?: Connection; running?: AbortController }>(() => ({}));

export async function connect(candidate: Candidate, model: string): Promise<void> {
  const running = new AbortController();
  useLastTest.setState({ connection: undefined, running });
  try {
    const connection = await api('connectModel', { body: { ...candidate, model } }, running.signal);
    useLastTest.setState({ connection });
    if (!connection.callsTools) navigate('settings', 'models');
  } catch (error) {
    throw running.signal.aborted ? new Error(translate(fact('probeCancelled'))) : error;
  }
}

export function ConnectButton({ action }: { action: Action }): ReactElement {
  return (
    <>
      <Button kind="primary" type="submit" disabled={action.busy}>
        {action.busy && <span className="dots" />}
        {t(action.busy ? 'connecting' : 'connect')}
      </Button>
      {action.busy && <Button onClick={() => useLastTest.getState().running?.abort()}>{common('cancel')}</Button>}
    </>
  );
}

export function LastTest(): ReactElement | null {
  const connection = useLastTest((state) => state.connection);
  if (!connection) return null;
  return (
    <p className={`note tone-${connection.callsTools ? 'good' : 'warn'}`} role="status">
      {t('connected', { model: connection.model, time: formatDuration(connection.ms) })}{' '}
      {!connection.callsTools && t('noTools')}
    </p>
  );
}
