import type { ReactElement } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { holderName } from '../../i18n/words.ts';
import { Icon } from '../../ui/index.ts';
import { t } from './words.ts';

/** The plan of whoever holds the edict, and of each official who is still at work. */
export function Plans({ memorial }: { memorial: Memorial }): ReactElement[] {
  return Object.values(memorial.assignments).flatMap((assignment) => {
    const { id, plan, stated, outcome } = assignment;
    if (!plan || (outcome && id !== memorial.root)) return [];
    // The last step is seldom ticked off by a call of its own.
    const done = stated?.status === 'done' && memorial.status === 'completed' ? plan.steps.length : plan.done;
    const title = t('planOf', { official: holderName(assignment) });
    return (
      <section key={id} className="plan" aria-label={title}>
        <header className="row">
          <strong>{title}</strong>
          <small className="push muted">{t('stepsDone', { done, n: plan.steps.length })}</small>
        </header>
        <ol className="plain-list">
          {plan.steps.map((step, index) => (
            <li
              key={index}
              className={index < done ? 'done' : ''}
              aria-current={index === done && !outcome ? 'step' : undefined}
            >
              <span>{index < done ? <Icon name="check" /> : index + 1}</span>
              {step}
            </li>
          ))}
        </ol>
      </section>
    );
  });
}
