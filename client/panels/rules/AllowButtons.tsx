import { type ReactElement, useState } from 'react';
import type { WaitingApproval } from '../../../shared/petitions.ts';
import type { RuleScope } from '../../../shared/rules.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { Button, Options, Problem } from '../../ui/index.ts';
import { describeGrant, t } from './words.ts';
import './rules.css';

/** Approves the call and makes a rule for its like. */
export default function AllowButtons({ approval }: { approval: WaitingApproval }): ReactElement | null {
  const { id } = approval;
  const { data: offer, loading } = useApi('offerRules', { id });
  const [chosen, setChosen] = useState(0);
  const { run, busy, error } = useAction();
  if (!offer || loading || offer.obstacle === 'always_asked') return null;
  if (offer.obstacle) return <small className="muted">{t(offer.obstacle)}</small>;

  const covered = offer.grants.map(describeGrant);
  const allow = (scope: RuleScope): Promise<boolean> =>
    run(() => api('approveWithRule', { id, body: { scope, open: offer.grants[chosen]?.open } }));
  return (
    <>
      <Button small disabled={busy} onClick={() => allow('edict')}>
        {t('forEdict')}
      </Button>
      <Button small disabled={busy} onClick={() => allow('workspace')}>
        {t('always')}
      </Button>
      {covered.length === 1 ? (
        <small className="muted rules-covered">{covered[0]}</small>
      ) : (
        <select
          className="rules-covered"
          aria-label={t('covers')}
          value={chosen}
          onChange={(event) => setChosen(Number(event.target.value))}
        >
          <Options values={[...covered.keys()]} nameOf={(index) => covered[index] ?? ''} />
        </select>
      )}
      <Problem error={error} />
    </>
  );
}
