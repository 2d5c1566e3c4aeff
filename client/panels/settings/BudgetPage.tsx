import type { ReactElement } from 'react';
import type { SettingsView } from '../../../shared/setup.ts';
import { useNotice } from '../../store/hooks.ts';
import { Field, Loading, Panel } from '../../ui/index.ts';
import { SaveForm, saveChanges } from './SaveForm.tsx';
import { Unpriced } from './Unpriced.tsx';
import { t } from './words.ts';

const STEPS = { modelCalls: 1, tokens: 1, usd: 'any', minutes: 'any' } as const;

export default function BudgetPage(): ReactElement {
  const settings = useNotice<SettingsView>('settings');
  if (!settings) return <Loading />;
  const { budget } = settings;
  return (
    <Panel title={t('budget')} hint={t('budgetHint')}>
      <SaveForm save={saveChanges}>
        <div className="grid">
          {(Object.keys(STEPS) as (keyof typeof STEPS)[]).map((limit) => (
            <Field key={`${limit} ${budget[limit]}`} label={t(limit)}>
              <input type="number" name={`budget.${limit}`} min={0} step={STEPS[limit]} defaultValue={budget[limit]} />
            </Field>
          ))}
        </div>
      </SaveForm>
      <Unpriced settings={settings} />
    </Panel>
  );
}
