import type { ReactElement } from 'react';
import type { Judgement } from '../../../shared/events/review.ts';
import type { Gate } from '../../../shared/fold/review.ts';
import { type Assignment, argsOf, assignmentOf, callOf } from '../../../shared/memorial.ts';
import { BY_CHECK, memberId } from '../../../shared/review.ts';
import { oneLine } from '../../../shared/summary.ts';
import { memberName, translate } from '../../i18n/words.ts';
import { Badge, Panel, Portrait, type Tone } from '../../ui/index.ts';
import type { MemorialProps } from '../features.ts';
import { judgeName, outcomeName, t } from './words.ts';

const TONES: Record<Judgement['outcome'] | 'open', Tone> = {
  passed: 'good',
  failed: 'bad',
  unjudged: 'warn',
  open: 'info',
};

function Outcome({ outcome }: { outcome: keyof typeof TONES }): ReactElement {
  return <Badge tone={TONES[outcome]}>{outcomeName(outcome)}</Badge>;
}

function standingOf({ outcome }: Assignment, { judgements }: Gate): keyof typeof TONES {
  const last = judgements.at(-1)?.outcome;
  if (!outcome) return 'open';
  return last === 'failed' || (last && outcome === 'done') ? last : 'unjudged';
}

function GateCard({ memorial, work, gate }: MemorialProps & { work: Assignment; gate: Gate }): ReactElement {
  const commandOf = (call: string): string => (argsOf(callOf(memorial, call)) as { command: string }).command;
  return (
    <li className="card stack">
      <div className="row">
        <strong className="review-member">
          <Portrait official={work.official} size={24} />
          {memberName(memberId(work))}
        </strong>
        <span className="push">
          <Outcome outcome={standingOf(work, gate)} />
        </span>
      </div>
      <p>{oneLine(work.brief, 400)}</p>
      <dl className="review-terms">
        {work.criteria && (
          <>
            <dt>{t('criteria')}</dt>
            <dd className="verbatim">{work.criteria}</dd>
          </>
        )}
        {work.check && (
          <>
            <dt>{t('check')}</dt>
            <dd>
              <code>{work.check}</code>
            </dd>
          </>
        )}
      </dl>
      <ol className="plain-list review-line">
        {gate.judgements.map(({ seq, round, outcome, by, feedback, call, coverage }) => (
          <li key={seq}>
            <div className="row">
              <strong>{t('round', { round })}</strong>
              <Outcome outcome={outcome} />
              <span className="muted">{judgeName(by)}</span>
              {call && !work.check && <code>{commandOf(call)}</code>}
              {coverage !== undefined && <span className="muted">{t('coverage', { percent: coverage })}</span>}
            </div>
            {by === BY_CHECK && outcome !== 'unjudged' ? (
              feedback && <pre className="verbatim">{translate(feedback)}</pre>
            ) : (
              <p className="verbatim">{translate(feedback)}</p>
            )}
          </li>
        ))}
      </ol>
    </li>
  );
}

export function Gates({ memorial }: MemorialProps): ReactElement {
  const gates = Object.entries(memorial.review?.gates ?? {});
  return (
    <Panel title={t('gates')} hint={t('gatesHint')}>
      {gates.length === 0 && <p className="muted">{t('noGates')}</p>}
      <ul className="plain-list stack">
        {gates.map(([id, gate]) => (
          <GateCard key={id} memorial={memorial} work={assignmentOf(memorial, id)} gate={gate} />
        ))}
      </ul>
    </Panel>
  );
}
