import type { ReactElement } from 'react';
import {
  type DownloadState,
  EMBEDDED_MODEL_IDS,
  type EmbeddedModelId,
  type RuntimeState,
  type SettingsView,
} from '../../../shared/setup.ts';
import { formatBytes } from '../../i18n/format.ts';
import { api } from '../../store/api.ts';
import { useNotice } from '../../store/hooks.ts';
import { Form } from '../../ui/Form.tsx';
import { Badge, Button, Field, Problem } from '../../ui/index.ts';
import { ConnectButton, connect } from './connection.tsx';
import { t } from './words.ts';

function HubModel({ id, engine }: { id: EmbeddedModelId; engine?: RuntimeState }): ReactElement | null {
  const download = useNotice<DownloadState>(`download ${id}`);
  if (!download) return null;
  const { label, repository, license, status, received, bytes, score } = download;
  const size = formatBytes(bytes);
  const submit = (): Promise<unknown> =>
    status === 'ready'
      ? connect({ name: 'embedded', provider: { kind: 'embedded' } }, id)
      : api(status === 'absent' ? 'startDownload' : 'pauseDownload', { query: { model: id } });
  return (
    <Form submit={submit}>
      {(action) => (
        <>
          <div>
            <h3>
              {label} {status === 'ready' && <Badge tone="good">{t('downloaded')}</Badge>}
            </h3>
            <p>{score ? t('score', score) : t('unscored')}</p>
            <p className="muted">{t('downloadFacts', { size, repository, license })}</p>
          </div>
          {status !== 'ready' && (status !== 'absent' || received > 0) && (
            <div>
              <progress aria-label={t('progress')} value={received} max={bytes} />
              <small>
                {status === 'checking' ? t('checking') : t('received', { received: formatBytes(received), size })}
              </small>
            </div>
          )}
          <div className="row">
            {status === 'ready' ? (
              <ConnectButton action={action} />
            ) : status === 'absent' ? (
              <Button kind="primary" type="submit" icon="download">
                {received > 0 ? t('resume') : t('download', { size })}
              </Button>
            ) : (
              <Button type="submit" icon="pause">
                {t('pause')}
              </Button>
            )}
          </div>
          <Problem error={status === 'ready' && !action.error ? engine?.error : download.error} />
        </>
      )}
    </Form>
  );
}

function connectFile(values: FormData): Promise<void> {
  const file = String(values.get('file')).trim();
  const model = file.replace(/^.*[\\/]|\.gguf"?$/gi, '') || file;
  return connect({ name: 'gguf', provider: { kind: 'embedded', file } }, model);
}

export function EmbeddedForm({ settings }: { settings: SettingsView }): ReactElement {
  const engine = useNotice<RuntimeState>('engine');
  const file = settings.providers.find((provider) => provider.file)?.file;
  return (
    <>
      {EMBEDDED_MODEL_IDS.map((id) => (
        <HubModel key={id} id={id} engine={engine} />
      ))}
      <p className="muted">{t('engineFacts')}</p>
      <details className="own-file" open={Boolean(file)}>
        <summary>{t('ownFile')}</summary>
        <Form submit={connectFile}>
          {(action) => (
            <>
              <Field label={t('filePath')} hint={t('filePathHint')}>
                <input name="file" required spellCheck={false} defaultValue={file} placeholder="~/models/model.gguf" />
              </Field>
              <div className="row">
                <ConnectButton action={action} />
              </div>
            </>
          )}
        </Form>
      </details>
      {engine?.status === 'fetching' && (
        <div>
          <progress aria-label={t('engine')} />
          <small>{t('fetchingEngine', { received: formatBytes(engine.received) })}</small>
        </div>
      )}
    </>
  );
}
