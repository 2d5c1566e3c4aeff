import type { ReactElement } from 'react';
import type { Tier } from '../../../shared/events/core.ts';
import { TIERS } from '../../../shared/muster.ts';
import { tierName } from '../../i18n/words.ts';
import { useApi, useSettled } from '../../store/hooks.ts';
import { Field, Options } from '../../ui/index.ts';
import type { EdictOptionProps } from '../features.ts';
import { t } from './words.ts';

const TYPING_PAUSE_MS = 400;

/** The tier that the muster would give the text. Undefined while that is not known. */
function useMusteredTier(draft: string): Tier | undefined {
  const text = useSettled(draft, TYPING_PAUSE_MS);
  // A failure loses only a preview; sending the edict reports whatever is wrong.
  const { data, loading } = useApi('muster', text.trim() ? { body: { text } } : null);
  return text.trim() && !loading ? data?.tier : undefined;
}

export default function TierOption({ draft, change }: EdictOptionProps): ReactElement {
  const mustered = useMusteredTier(draft.text);
  return (
    <Field label={t('tier')} hint={t('tierHint')}>
      <select
        value={draft.tier ?? ''}
        onChange={({ target }) => change({ tier: TIERS.find((tier) => tier === target.value) })}
      >
        <option value="">{mustered ? t('automaticAs', { tier: tierName(mustered) }) : t('automatic')}</option>
        <Options values={TIERS} nameOf={tierName} />
      </select>
    </Field>
  );
}
