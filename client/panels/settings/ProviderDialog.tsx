import type { ReactElement } from 'react';
import type { ProviderView } from '../../../shared/setup.ts';
import { isVendor, REASONING_EFFORTS, VENDORS } from '../../../shared/vendors.ts';
import { Field, FormDialog, Options } from '../../ui/index.ts';
import { PriceFields, priceEdits } from './PriceFields.tsx';
import { changeProvider, withScheme } from './providers.ts';
import { t } from './words.ts';

export function ProviderDialog({ provider, onClose }: { provider: ProviderView; onClose(): void }): ReactElement {
  const { name, kind, baseUrl, apiKeyEnv, keySource, reasoningEffort, maxOutputTokens, prices = {} } = provider;

  function save(values: FormData): Promise<unknown> {
    const typed = (field: string): string => String(values.get(field)).trim();
    const address = typed('baseUrl');
    const scheme = isVendor(kind) || baseUrl?.startsWith('https') ? 'https' : 'http';
    return changeProvider(provider, [
      { path: ['baseUrl'], value: address ? withScheme(address, scheme) : null },
      { path: ['reasoningEffort'], value: typed('effort') || null },
      { path: ['maxOutputTokens'], value: Number(typed('limit')) || null },
      ...Object.keys(prices).flatMap((id) => priceEdits(id, values)),
    ]);
  }

  return (
    <FormDialog title={t('changeProvider', { name })} submit={save} onClose={onClose}>
      <Field label={t('address')} hint={keySource && t('keyFollows', { name: apiKeyEnv ?? '' })}>
        <input
          name="baseUrl"
          required={!isVendor(kind)}
          spellCheck={false}
          inputMode="url"
          defaultValue={baseUrl}
          placeholder={isVendor(kind) ? VENDORS[kind].baseUrl : undefined}
        />
      </Field>
      <div className="settings-pair">
        <Field label={t('effort')} hint={t('effortHint')}>
          <select name="effort" defaultValue={reasoningEffort}>
            <option value="">{t('usual')}</option>
            <Options values={REASONING_EFFORTS} nameOf={t} />
          </select>
        </Field>
        <Field label={t('outputLimit')}>
          <input name="limit" type="number" min={1} defaultValue={maxOutputTokens} />
        </Field>
      </div>
      {Object.entries(prices).map(([id, price]) => (
        <PriceFields key={id} id={id} price={price} />
      ))}
    </FormDialog>
  );
}
