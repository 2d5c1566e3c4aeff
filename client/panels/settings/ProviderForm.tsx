import { type ReactElement, type ReactNode, useId, useState } from 'react';
import type { ProviderView, SettingsView } from '../../../shared/setup.ts';
import { isVendor, splitModelName, VENDOR_NAMES, VENDORS, type Vendor } from '../../../shared/vendors.ts';
import { api } from '../../store/api.ts';
import { Button, Choice, Field } from '../../ui/index.ts';
import { type Candidate, ConnectButton, connect } from './connection.tsx';
import { Form } from './Form.tsx';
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
  const listId = useId();
  const hosted = isVendor(candidate.provider.kind);
  const known = settings.providers.find(({ name, keySource }) => name === candidate.name && keySource);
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
            <Field label={t('model')} hint={found && t('modelsFound', { count: found.length })}>
              <input
                required
                spellCheck={false}
                list={listId}
                value={model}
                onChange={(event) => setModel(event.target.value)}
              />
            </Field>
          </div>
          <datalist id={listId}>
            {found?.map((id) => (
              <option key={id} value={id} />
            ))}
          </datalist>
          <div className="row">
            <ConnectButton action={action} />
            <Button icon="search" disabled={action.busy} onClick={() => action.run(findModels)}>
              {t('findModels')}
            </Button>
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
  const candidate = { name: saved?.name ?? vendor, provider: { kind: vendor, baseUrl: saved?.baseUrl } };
  const options = VENDOR_NAMES.map((value) => ({ value, label: VENDORS[value].label }));
  return (
    <>
      <div className="row">
        <Choice<Vendor> label={t('service')} value={vendor} options={options} onChange={setVendor} />
      </div>
      <ProviderForm key={vendor} settings={settings} candidate={candidate} suggested={VENDORS[vendor].model}>
        <p className="muted">{t('privacy', { service: saved?.baseUrl ?? VENDORS[vendor].label })}</p>
      </ProviderForm>
    </>
  );
}

const OLLAMA = 'http://127.0.0.1:11434/v1';
const SERVERS = [
  { label: 'Ollama', value: OLLAMA },
  { label: 'llama.cpp', value: 'http://127.0.0.1:8080/v1' },
  { label: 'LM Studio', value: 'http://127.0.0.1:1234/v1' },
  { label: 'vLLM', value: 'http://127.0.0.1:8000/v1' },
];

/** A server keeps the name it has in court.yaml. A new one gets a name that no other provider has. */
function serverName(baseUrl: string, providers: ProviderView[]): string {
  const saved = providers.find((provider) => provider.kind === 'openai-compatible' && provider.baseUrl === baseUrl);
  if (saved) return saved.name;
  const stem = /^https?:\/\/(?:api\.|www\.)?(?!localhost)([a-z][\w-]*)/i.exec(baseUrl)?.[1] ?? 'local';
  let name = stem;
  for (let n = 2; providers.some((provider) => provider.name === name); n++) name = `${stem}${n}`;
  return name;
}

export function ServerForm({ settings }: { settings: SettingsView }): ReactElement {
  const inUse = providerInUse(settings);
  const [address, setAddress] = useState((inUse?.kind === 'openai-compatible' && inUse.baseUrl) || OLLAMA);
  const baseUrl = address.includes('://') ? address.trim() : `http://${address.trim()}`;
  const name = serverName(baseUrl, settings.providers);
  return (
    <ProviderForm settings={settings} candidate={{ name, provider: { kind: 'openai-compatible', baseUrl } }}>
      <div className="row">
        <Choice<string> label={t('server')} value={address} options={SERVERS} onChange={setAddress} />
      </div>
      <Field label={t('address')}>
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
