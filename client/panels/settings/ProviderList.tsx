import { type ReactElement, useState } from 'react';
import type { ProviderView, SettingsView } from '../../../shared/setup.ts';
import { isVendor, VENDORS } from '../../../shared/vendors.ts';
import { Badge, Button, DeleteDialog, Panel } from '../../ui/index.ts';
import { ProviderDialog } from './ProviderDialog.tsx';
import { isInUse, removeProvider } from './providers.ts';
import { t } from './words.ts';

function ProviderRow({ provider, used }: { provider: ProviderView; used: boolean }): ReactElement {
  const { name, kind, baseUrl, file, saved, reasoningEffort } = provider;
  const [open, setOpen] = useState<'change' | 'remove'>();
  const close = (): void => setOpen(undefined);
  return (
    <div className="row provider-row">
      <div className="grow">
        <strong>{name}</strong>{' '}
        <span className="muted">{baseUrl ?? (isVendor(kind) ? VENDORS[kind].label : file)}</span>
      </div>
      {reasoningEffort && <Badge>{t('effortSet', { level: t(reasoningEffort) })}</Badge>}
      {used && <Badge tone="good">{t('used')}</Badge>}
      {saved && !used && (
        <Button kind="danger" aria-label={t('removeProvider', { name })} onClick={() => setOpen('remove')}>
          {t('remove')}
        </Button>
      )}
      {kind !== 'embedded' && (
        <Button aria-label={t('changeProvider', { name })} onClick={() => setOpen('change')}>
          {t('change')}
        </Button>
      )}
      {open === 'change' && <ProviderDialog provider={provider} onClose={close} />}
      {open === 'remove' && (
        <DeleteDialog
          title={t('removeProvider', { name })}
          verb={t('remove')}
          submit={() => removeProvider(provider)}
          onClose={close}
        >
          <p>{t('removeHint')}</p>
        </DeleteDialog>
      )}
    </div>
  );
}

export function ProviderList({ settings }: { settings: SettingsView }): ReactElement | null {
  const listed = settings.providers.filter(
    (provider) => provider.saved || provider.keySource || isInUse(provider, settings),
  );
  if (listed.length === 0) return null;
  return (
    <Panel title={t('providers')}>
      {listed.map((provider) => (
        <ProviderRow key={provider.name} provider={provider} used={isInUse(provider, settings)} />
      ))}
    </Panel>
  );
}
