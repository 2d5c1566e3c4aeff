import { type ReactElement, type ReactNode, useState } from 'react';
import type { ProviderView, SettingsView } from '../../../shared/setup.ts';
import {
  isVendor,
  LOCAL_SERVERS,
  splitModelName,
  VENDOR_NAMES,
  VENDORS,
  type Vendor,
} from '../../../shared/vendors.ts';
import { api } from '../../store/api.ts';
import { Form } from '../../ui/Form.tsx';
import { Button, Choice, Field, SuggestingInput } from '../../ui/index.ts';
import { type Candidate, ConnectButton, connect } from './connection.tsx';
import { serverName, withScheme } from './providers.ts';
import { t } from './words.ts';

interface ProviderFormProps {
  settings: SettingsView;
  candidate: Candidate;
  suggested?: string;
  children: ReactNode;
}

/** The key and the model of one provider. */
function ProviderForm({ settings, candidate, suggested = '', children }: ProviderFormProps): ReactElement {
  const inUse = splitModelName(settings.model ?? '');
  const [key, setKey] = useState('');
  const [model, setModel] = useState(inUse.provider === candidate.name ? inUse.id : suggested);
  const [found, setFound] = useState<string[]>();

  const hosted = isVendor(candidate.provider.kind);
  const known = settings.providers.find(
    ({ name, keySource, baseUrl }) => name === candidate.name && keySource && baseUrl === candidate.provider.baseUrl,
  );
  const keyed = { ...candidate, key: key.trim() || undefined };

  async function findModels(): Promise<void> {
    const ids = await api('listModels', { body: keyed });
    setFound(ids);
    setModel((typed) => typed || (ids.find((id) => !/embed/i.test(id)) ?? ''));
  }

  return (
    <Form submit={() => connect(keyed, model).then(() => setKey(''))}>
      {(action) => (
        <>
          {children}
          <div className="settings-pair">
            <Field
              label={t(hosted ? 'key' : 'optionalKey')}
              hint={known ? t('keyFound', { name: known.apiKeyEnv ?? '' }) : t('keyKept')}
            >
              <input
                type="password"
                autoComplete="off"
                required={hosted && !known}
                value={key}
                onChange={(event) => setKey(event.target.value)}
              />
            </Field>
            <Field
              label={t(candidate.provider.kind === 'azure' ? 'deployment' : 'model')}
              hint={found && t('modelsFound', { count: found.length })}
            >
              <SuggestingInput
                required
                spellCheck={false}
                values={found ?? []}
                value={model}
                onChange={(event) => setModel(event.target.value)}
              />
            </Field>
          </div>

          <div className="row">
            <ConnectButton action={action} />
            {/* Azure lists what could be deployed, not the deployments. */}
            {candidate.provider.kind !== 'azure' && (
              <Button icon="search" disabled={action.busy} onClick={() => action.run(findModels)}>
                {t('findModels')}
              </Button>
            )}
          </div>
        </>
      )}
    </Form>
  );
}

export function providerInUse({ providers, model }: SettingsView): ProviderView | undefined {
  return providers.find(({ name }) => name === splitModelName(model ?? '').provider);
}

export function HostedForm({ settings }: { settings: SettingsView }): ReactElement {
  const kind = providerInUse(settings)?.kind ?? '';
  const [vendor, setVendor] = useState<Vendor>(isVendor(kind) ? kind : 'anthropic');
  const saved = settings.providers.find((provider) => provider.kind === vendor);
  const [endpoint, setEndpoint] = useState<string>();
  const baseUrl = vendor === 'azure' && endpoint ? withScheme(endpoint, 'https') : saved?.baseUrl;
  const candidate = { name: saved?.name ?? vendor, provider: { kind: vendor, baseUrl } };
  const options = VENDOR_NAMES.map((value) => ({ value, label: VENDORS[value].label }));
  return (
    <>
      <div className="row vendor-choice">
        <Choice<Vendor> label={t('service')} value={vendor} options={options} onChange={setVendor} />
      </div>
      <ProviderForm key={vendor} settings={settings} candidate={candidate} suggested={VENDORS[vendor].model}>
        <p className="muted">{t('privacy', { service: baseUrl ?? VENDORS[vendor].label })}</p>
        {vendor === 'azure' && (
          <Field label={t('endpoint')}>
            <input
              required={!saved?.keySource}
              spellCheck={false}
              inputMode="url"
              placeholder="https://NAME.openai.azure.com"
              value={endpoint ?? saved?.baseUrl ?? ''}
              onChange={(event) => setEndpoint(event.target.value)}
            />
          </Field>
        )}
      </ProviderForm>
    </>
  );
}

const SERVERS = LOCAL_SERVERS.map(({ label, baseUrl }) => ({ label, value: baseUrl }));

export function ServerForm({ settings }: { settings: SettingsView }): ReactElement {
  const inUse = providerInUse(settings);
  const own = inUse?.kind === 'openai-compatible' ? inUse : undefined;
  const [address, setAddress] = useState(own?.baseUrl ?? LOCAL_SERVERS[0].baseUrl);
  const [picked, setPicked] = useState<string>();
  const baseUrl = withScheme(address, 'http');
  const name = serverName(baseUrl, settings.providers, picked ? undefined : own);
  function pick(preset: string): void {
    setPicked(preset);
    setAddress(preset);
  }
  return (
    <ProviderForm settings={settings} candidate={{ name, provider: { kind: 'openai-compatible', baseUrl } }}>
      <div className="row">
        <Choice<string> label={t('server')} value={address} options={SERVERS} onChange={pick} />
      </div>
      <Field label={t('address')} hint={t('savedAs', { name })}>
        <input
          required
          spellCheck={false}
          inputMode="url"
          value={address}
          onChange={(event) => setAddress(event.target.value)}
        />
      </Field>
    </ProviderForm>
  );
}
