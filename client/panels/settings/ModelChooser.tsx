import { type ReactElement, useId, useState } from 'react';
import type { SettingsView } from '../../../shared/setup.ts';
import { EmbeddedForm } from './EmbeddedForm.tsx';
import { HostedForm, providerInUse, ServerForm } from './ProviderForm.tsx';
import './settings.css';
import { t } from './words.ts';

const FORMS = { embedded: EmbeddedForm, hosted: HostedForm, server: ServerForm };
type Source = keyof typeof FORMS;

function sourceInUse(settings: SettingsView): Source {
  const kind = providerInUse(settings)?.kind ?? 'embedded';
  if (kind === 'embedded') return kind;
  return kind === 'openai-compatible' ? 'server' : 'hosted';
}

export function ModelChooser({ settings }: { settings: SettingsView }): ReactElement {
  const [source, setSource] = useState(sourceInUse(settings));
  const group = useId();
  const SourceForm = FORMS[source];
  return (
    <>
      <fieldset className="model-sources" aria-label={t('source')}>
        {(Object.keys(FORMS) as Source[]).map((id) => (
          <label key={id} className="card">
            <input type="radio" name={group} checked={id === source} onChange={() => setSource(id)} />
            <strong>{t(id)}</strong>
            <small className="muted">{t(`${id}Hint`)}</small>
          </label>
        ))}
      </fieldset>
      <SourceForm key={providerInUse(settings)?.baseUrl} settings={settings} />
    </>
  );
}
