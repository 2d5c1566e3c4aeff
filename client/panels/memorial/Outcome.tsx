import { type ReactElement, use } from 'react';
import type { Memorial, Remark } from '../../../shared/memorial.ts';
import { tokensOf } from '../../../shared/usage.ts';
import { formatCost, formatCount, formatDuration } from '../../i18n/format.ts';
import { translate } from '../../i18n/words.ts';
import { Badge } from '../../ui/index.ts';
import { Deliveries } from '../files/Deliveries.tsx';
import { Cards, cardsOf } from './Cards.tsx';
import { Lines, Steps } from './Lines.tsx';
import { Plans } from './Progress.tsx';
import { PlaceContext } from './place.ts';
import { Quotable } from './Quotable.tsx';
import { partsOf, type Round } from './rounds.ts';
import { t } from './words.ts';
import './outcome.css';

function LeftUndone({ memorial, result }: { memorial: Memorial; result?: Remark }): ReactElement | null {
  const stated = memorial.outcome?.status;
  // The failure that ended the edict stands just above.
  const issues = [...new Set(memorial.issues.map(translate))].filter(
    (issue) => issue !== translate(result?.text ?? ''),
  );
  if (issues.length === 0) return null;
  return (
    <section className="left-undone note tone-warn" aria-label={t('unfinished')}>
      <strong>{t('unfinished')}</strong>
      {stated && stated !== 'done' && <Badge tone={stated === 'partly' ? 'warn' : 'bad'}>{t(stated)}</Badge>}
      <ul>
        {issues.map((issue) => (
          <li key={issue}>{issue}</li>
        ))}
      </ul>
    </section>
  );
}

/** Of the whole memorial, with its earlier rounds. */
function Cost({ memorial: { usage } }: { memorial: Memorial }): ReactElement {
  const figures = {
    cost: usage.unpricedCalls > 0 ? t('unpriced') : formatCost(usage),
    tokens: formatCount(tokensOf(usage)),
    modelCalls: formatCount(usage.modelCalls),
    worked: formatDuration(usage.ms),
  };
  return (
    <dl className="cost">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{t(name as keyof typeof figures)}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

interface OutcomeProps {
  memorial: Memorial;
  round: Round;
  previews: boolean;
}

/** The last round of a memorial that has ended: what came of it first, and how it came about folded under that. */
export function Outcome({ memorial, round, previews }: OutcomeProps): ReactElement {
  const { replaying, recorded, filed } = use(PlaceContext);
  const { result, notices, steps } = partsOf(round);
  const answer = result && <Lines memorial={memorial} lines={[result]} />;
  const cards = recorded ? [] : cardsOf(memorial);
  const working = cards.filter(({ result }) => !result);
  const planned = memorial.assignments[memorial.root ?? '']?.plan;
  return (
    <div className="round outcome">
      <div className="lines">
        <Lines memorial={memorial} lines={[round.request]} />
        {answer && !replaying ? <Quotable memorial={memorial.id}>{answer}</Quotable> : answer}
        {memorial.status === 'cancelled' && <p className="note">{t('cancelled')}</p>}
        <LeftUndone memorial={memorial} result={result} />
      </div>
      <Deliveries memorial={memorial} linked={filed} previews={previews && filed} />
      <div className="lines">
        <Lines memorial={memorial} lines={notices} />
        <Cards memorial={memorial} cards={cards.filter(({ result }) => result)} />
        <Cost memorial={memorial} />
        <Steps memorial={memorial} lines={steps}>
          {(planned || working.length > 0) && (
            <>
              <Plans memorial={memorial} />
              <Cards memorial={memorial} cards={working} />
            </>
          )}
        </Steps>
      </div>
    </div>
  );
}
