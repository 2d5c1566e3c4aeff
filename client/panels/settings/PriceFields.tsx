import type { ReactElement } from 'react';
import type { Price } from '../../../shared/settings/providers.ts';
import { Field } from '../../ui/index.ts';
import type { ProviderEdit } from './providers.ts';
import './settings.css';
import { t } from './words.ts';

const SIDES = ['input', 'output'] as const;

export function priceEdits(id: string, values: FormData): ProviderEdit[] {
  return SIDES.map((side) => ({ path: ['prices', id, side], value: Number(values.get(`${side} ${id}`)) }));
}

export function PriceFields({ id, price }: { id: string; price?: Price }): ReactElement {
  return (
    <fieldset className="price-fields">
      <legend>{t('priceOf', { model: id === '*' ? t('everyModel') : id })}</legend>
      <div className="settings-pair">
        {SIDES.map((side) => (
          <Field key={side} label={t(side)}>
            <input type="number" required min={0} step="any" name={`${side} ${id}`} defaultValue={price?.[side]} />
          </Field>
        ))}
      </div>
    </fieldset>
  );
}
