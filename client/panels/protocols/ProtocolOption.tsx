import type { ReactElement } from 'react';
import { shipped } from '../../i18n/shipped.ts';
import { useApi } from '../../store/hooks.ts';
import { Field } from '../../ui/index.ts';
import type { EdictOptionProps } from '../features.ts';
import { t } from './words.ts';

export default function ProtocolOption({ draft, change }: EdictOptionProps): ReactElement {
  const { data: entries = [], error, reload } = useApi('listProtocols');
  const [chosen = ''] = [draft.protocol].flat();
  return (
    <Field label={t('protocol')} hint={error ?? shipped(entries.find(({ id }) => id === chosen)?.description ?? '')}>
      <select
        value={chosen}
        onFocus={reload}
        onChange={({ target: { value } }) =>
          change(value ? { protocol: value, official: undefined } : { protocol: undefined })
        }
      >
        <option value="">{t('none')}</option>
        {entries.map(({ id, name, error: fault }) => (
          <option key={id} value={id} disabled={fault !== undefined}>
            {entries.some((other) => other.id !== id && other.name === name)
              ? `${shipped(name)} (${id})`
              : shipped(name)}
          </option>
        ))}
      </select>
    </Field>
  );
}
