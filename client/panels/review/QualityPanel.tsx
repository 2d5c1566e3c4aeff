import type { ReactElement } from 'react';
import type { Quality, Tally } from '../../../shared/review.ts';
import { memberName } from '../../i18n/words.ts';
import { useApi } from '../../store/hooks.ts';
import { Loaded, Panel, Table } from '../../ui/index.ts';
import './review.css';
import { outcomeName, percent, t } from './words.ts';

const judged = ({ gates, unjudged }: Tally): number => gates - unjudged;
const firstPassRate = (tally: Tally): string => (judged(tally) > 0 ? percent(tally.firstPass / judged(tally)) : '–');

function Figure({ label, value, detail }: { label: string; value: string | number; detail: string }): ReactElement {
  return (
    <li className="card review-figure">
      <span>{label}</span>
      <strong>{value}</strong>
      <span className="muted">{detail}</span>
    </li>
  );
}

function Members({ byMember }: Pick<Quality, 'byMember'>): ReactElement {
  const headings = [
    t('member'),
    t('gates'),
    t('firstPass'),
    t('reworked'),
    outcomeName('failed'),
    outcomeName('unjudged'),
  ];
  return (
    <Table headings={headings}>
      {byMember.map(({ member, tally }) => (
        <tr key={member}>
          <td>{memberName(member)}</td>
          <td>{tally.gates}</td>
          <td>{firstPassRate(tally)}</td>
          <td>{tally.reworked}</td>
          <td>{tally.failed}</td>
          <td>{tally.unjudged}</td>
        </tr>
      ))}
    </Table>
  );
}

export default function QualityPanel({ days }: { days: number }): ReactElement {
  const quality = useApi(
    'getQuality',
    { query: { days } },
    ({ type }) => type === 'gate_tallied' || type === 'reuse_tallied',
  );
  return (
    <Panel title={t('quality')} hint={t('qualityHint')}>
      <Loaded from={quality}>
        {({ total, byMember, reuse }) =>
          total.gates + reuse.edicts === 0 ? (
            <p className="muted">{t('noQuality')}</p>
          ) : (
            <>
              <ul className="plain-list review-figures">
                <Figure
                  label={t('firstPass')}
                  value={firstPassRate(total)}
                  detail={t('ofJudged', { part: total.firstPass, whole: judged(total) })}
                />
                <Figure
                  label={t('rework')}
                  value={total.reworkRounds}
                  detail={t('thenPassed', { count: total.reworked })}
                />
                <Figure label={t('reuse')} value={reuse.edicts} detail={t('succeeded', { count: reuse.succeeded })} />
              </ul>
              <Members byMember={byMember} />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
