import type { ReactElement } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { holderName } from '../../i18n/words.ts';
import { href } from '../../store/route.ts';
import { Badge, Icon } from '../../ui/index.ts';
import { moreFiles } from '../files/FileLinks.tsx';
import { t } from './words.ts';

const TONES = { done: 'good', partly: 'warn', blocked: 'bad' } as const;
const FILES_SHOWN = 6;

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

/** What was stated with the reply. What is left stands among the issues below it. */
export function Outcome({ memorial, linked }: { memorial: Memorial; linked: boolean }): ReactElement | null {
  const { id, outcome, status } = memorial;
  // "Done" is not shown over issues that say otherwise.
  if (!outcome || (outcome.status === 'done' && status !== 'completed')) return null;
  const { files } = outcome;
  return (
    <p className="outcome row">
      <Badge tone={TONES[outcome.status]}>{t(`outcome_${outcome.status}`)}</Badge>
      {files.length > 0 && <span className="muted">{t('delivered')}</span>}
      {files.slice(0, FILES_SHOWN).map((path) => (
        <a key={path} href={linked ? href('memorials', id, 'files', path) : undefined}>
          {path}
        </a>
      ))}
      {files.length > FILES_SHOWN && <span className="muted">{moreFiles(files.length - FILES_SHOWN)}</span>}
    </p>
  );
}
