import type { ReactElement } from 'react';
import { TIERS } from '../../../shared/muster.ts';
import type { Settings } from '../../../shared/settings/index.ts';
import { tierName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { Check, Field, Loaded, Options, Panel, Problem } from '../../ui/index.ts';
import { ConstitutionPanel } from './ConstitutionPanel.tsx';
import './review.css';
import { t } from './words.ts';

const ROUNDS = Array.from({ length: 10 }, (_, index) => index + 1);

export default function ReviewSettings(): ReactElement {
  const settings = useApi('getReviewSettings');
  const action = useAction();
  const change = (fields: Partial<Record<keyof Settings['review'], string | number | boolean>>): Promise<unknown> =>
    action.run(() => api('changeReviewSettings', { body: fields })).then(settings.reload);
  return (
    <>
      <Panel title={t('gates')} hint={t('gatesHint')}>
        <Loaded from={settings}>
          {({ approvePlan, lessons, rounds, scoutFrom }) => (
            <>
              <Check checked={approvePlan} onChange={({ target }) => change({ approvePlan: target.checked })}>
                {t('approvePlan')}
              </Check>
              <Check checked={lessons} onChange={({ target }) => change({ lessons: target.checked })}>
                {t('keepLessons')}
              </Check>
              <div className="grid">
                <Field label={t('rounds')} hint={t('roundsHint')}>
                  <select value={rounds} onChange={({ target }) => change({ rounds: Number(target.value) })}>
                    <Options values={ROUNDS} />
                  </select>
                </Field>
                <Field label={t('scoutFrom')}>
                  <select value={scoutFrom} onChange={({ target }) => change({ scoutFrom: target.value })}>
                    <Options values={TIERS.slice(1)} nameOf={tierName} />
                    <option value="never">{t('never')}</option>
                  </select>
                </Field>
              </div>
            </>
          )}
        </Loaded>
        <Problem error={action.error} />
      </Panel>
      <ConstitutionPanel />
    </>
  );
}
