import type { ReactElement } from 'react';
import type { SettingsView } from '../../../shared/setup.ts';
import { splitModelName } from '../../../shared/vendors.ts';
import { useApi, useVersioned } from '../../store/hooks.ts';
import { Form } from '../../ui/Form.tsx';
import { Button, Problem } from '../../ui/index.ts';
import { PriceFields, priceEdits } from './PriceFields.tsx';
import { changeProvider } from './providers.ts';
import { t } from './words.ts';

/** Warns of each model that the dollar budget cannot count, and takes its price. */
export function Unpriced({ settings }: { settings: SettingsView }): ReactElement {
  const { data, error, reload } = useVersioned(useApi('listUnpricedModels'), settings);
  return (
    <>
      <Problem error={error} onRetry={reload} />
      {data?.map((model) => {
        const { provider: name, id } = splitModelName(model);
        const provider = settings.providers.find((candidate) => candidate.name === name);
        if (!provider) return null;
        return (
          <Form key={model} submit={(values) => changeProvider(provider, priceEdits(id, values))}>
            {({ busy }) => (
              <>
                <p className="note tone-warn">{t('unpriced', { model })}</p>
                <PriceFields id={id} />
                <div className="row">
                  <Button type="submit" disabled={busy}>
                    {t('savePrice')}
                  </Button>
                </div>
              </>
            )}
          </Form>
        );
      })}
    </>
  );
}
