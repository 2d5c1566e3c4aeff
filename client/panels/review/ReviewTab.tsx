import type { ReactElement, ReactNode } from 'react';
import type { ReviewState } from '../../../shared/fold/review.ts';
import { isLive } from '../../../shared/memorial.ts';
import { EXPORT_FILES, type ExportFormat } from '../../../shared/review.ts';
import { memoryHref } from '../../../shared/vault.ts';
import { statusName, translate } from '../../i18n/words.ts';
import { download } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Panel, Problem } from '../../ui/index.ts';
import type { MemorialProps } from '../features.ts';
import { Gates } from './Gates.tsx';
import { RuleAction } from './RuleAction.tsx';
import './review.css';
import { Team } from './Team.tsx';
import { formatName, t } from './words.ts';

function Audit({ memorial: { status, issues, review } }: MemorialProps): ReactElement {
  return (
    <Panel title={t('audit')} hint={t('auditHint')}>
      {status === 'completed' && <p className="note tone-good">{t('auditClean')}</p>}
      {status !== 'completed' && issues.length === 0 && (
        <p className="muted">{isLive(status) ? t('auditWaits') : statusName(status)}</p>
      )}
      {issues.map((issue) => (
        <p key={translate(issue)} className="note tone-bad verbatim">
          {translate(issue)}
        </p>
      ))}
      {review?.breaches.length ? (
        <ul className="plain-list stack" aria-label={t('rules')}>
          {review.breaches.map(({ event, rule, action, message }) => (
            <li key={event}>
              <RuleAction action={action} /> <code>{rule}</code> {translate(message)}
            </li>
          ))}
        </ul>
      ) : null}
    </Panel>
  );
}

function Lessons({ offer, kept }: Pick<ReviewState, 'offer' | 'kept'>): ReactNode {
  if (!offer && kept.length === 0) return null;
  return (
    <Panel title={t('lessons')}>
      <ul className="plain-list stack">
        {offer && (
          <li className="row">
            <a href={memoryHref(offer.memory)}>{t('offered')}</a>
            {offer.uses > 0 && (
              <span className="muted">{t('record', { uses: offer.uses, successes: offer.successes })}</span>
            )}
          </li>
        )}
        {kept.map(({ memory, kind }) => (
          <li key={memory}>
            <a href={memoryHref(memory)}>{t(kind)}</a>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Exports({ memorial: { id } }: MemorialProps): ReactElement {
  const action = useAction();
  const save = (format: ExportFormat): Promise<void> =>
    download('exportMemorial', { id, query: { format } }, `memorial-${id}${EXPORT_FILES[format].ending}`);
  return (
    <Panel title={t('export')}>
      <div className="row" data-commands={t('export')}>
        {(Object.keys(EXPORT_FILES) as ExportFormat[]).map((format) => (
          <Button key={format} icon="download" disabled={action.busy} onClick={() => action.run(() => save(format))}>
            {formatName(format)}
          </Button>
        ))}
      </div>
      <Problem error={action.error} />
    </Panel>
  );
}

export default function ReviewTab({ memorial }: MemorialProps): ReactElement {
  const { review } = memorial;
  return (
    <>
      <Audit memorial={memorial} />
      <Gates memorial={memorial} />
      {review?.muster && <Team review={review} muster={review.muster} />}
      {review && <Lessons offer={review.offer} kept={review.kept} />}
      <Exports memorial={memorial} />
    </>
  );
}
