import { type ReactElement, use } from 'react';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { oneLine } from '../../../shared/summary.ts';
import { formatCost, formatTokens } from '../../i18n/format.ts';
import { say } from '../../i18n/index.ts';
import { useCourt } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Badge, Button, Icon, Tabs } from '../../ui/index.ts';
import { StageStrip, StatusBadge } from '../../ui/progress.tsx';
import { slot } from '../features.ts';
import { MemorialActions } from './MemorialActions.tsx';
import { PlaceContext } from './place.ts';
import type { Reading } from './reading.ts';
import { t } from './words.ts';

interface HeadProps {
  memorial: Memorial;
  present: Memorial;
  tab: string;
  /** Absent where there is no reading view. */
  reading?: Reading;
}

export function MemorialHead({ memorial, present, tab, reading }: HeadProps): ReactElement {
  const { base, replaying, recorded, filed } = use(PlaceContext);
  const alone = useCourt(({ recording }) => recording?.alone);
  const { id, edict, status, stage, usage } = memorial;
  const live = isLive(status);
  const added = slot('memorialTabs').filter(
    (each) => (!recorded || (filed && each.id === 'files')) && (each.when?.(present) ?? true),
  );
  const tabs = [
    { id: '', label: t('talk'), href: href(...base) },
    { id: 'tree', label: t('tree'), href: href(...base, 'tree') },
    ...added.map((each) => ({ id: each.id, label: say(each.label), href: href(...base, each.id) })),
  ];
  return (
    <header className="memorial-head lacquer">
      <div className="memorial-title">
        {!alone && (
          <a className="button quiet square small" href={href()} aria-label={t('back')} title={t('back')}>
            <Icon name="back" />
          </a>
        )}
        <h2 className="clip grow">{oneLine(edict.text)}</h2>
        {reading && (
          <Button
            className="widen"
            kind="quiet"
            small
            icon="widen"
            label={t(reading.on ? 'narrow' : 'widen')}
            data-command
            onClick={reading.toggle}
          >
            {reading.on ? t('narrow') : !live && t('widen')}
          </Button>
        )}
      </div>
      <p className="memorial-facts">
        <span className="row" aria-live="polite">
          {recorded && <Badge tone="warn">{t('recording')}</Badge>}
          {!(recorded && (live || status === 'completed')) && <StatusBadge id={id} status={status} />}
        </span>
        <span className="muted clip">
          {[t('calls', { n: usage.modelCalls }), formatTokens(usage), formatCost(usage)].join(' · ')}
        </span>
      </p>
      {(live || replaying) && <StageStrip stage={stage} status={status} />}
      {!replaying && <MemorialActions memorial={memorial} />}
      <Tabs label={t('views')} current={tab} tabs={tabs} />
    </header>
  );
}
