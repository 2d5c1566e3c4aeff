import type { ReactElement } from 'react';
import type { Muster } from '../../../shared/events/review.ts';
import type { ReviewState } from '../../../shared/fold/review.ts';
import { memberId } from '../../../shared/review.ts';
import { memberName, officialName, specialityName, tierName, translate } from '../../i18n/words.ts';
import { Badge, Panel, Portrait, Table } from '../../ui/index.ts';
import { changeName, percent, signalName, sourceName, t } from './words.ts';

export function Size({ muster }: { muster: Muster }): ReactElement {
  return (
    <>
      <Badge tone="info">{tierName(muster.tier)}</Badge>
      <span className="muted">
        {muster.override ? t('given') : t('confidence', { percent: percent(muster.confidence) })}
      </span>
    </>
  );
}

export function Team({ review, muster }: { review: ReviewState; muster: Muster }): ReactElement {
  return (
    <Panel title={t('muster')} hint={t('musterHint')} actions={<Size muster={muster} />}>
      <Table headings={[t('member'), t('covers'), t('why'), t('firstPass')]}>
        {review.team.map((member) => (
          <tr key={memberId(member)}>
            <td>
              <span className="review-member">
                <Portrait official={member.official} size={24} />
                {memberName(memberId(member))}
              </span>
            </td>
            <td>{member.covers.map(specialityName).join(', ')}</td>
            <td>
              <Badge>{sourceName(member.source)}</Badge> {translate(member.reason)}
            </td>
            <td>{member.passRate === undefined ? '–' : percent(member.passRate)}</td>
          </tr>
        ))}
      </Table>
      {review.adjustments.map(({ seq, action, member, replaced = '', signal }) => (
        <p key={seq} className="note tone-info">
          {changeName(action, { member: memberName(memberId(member)), replaced: officialName(replaced) })} ·{' '}
          {signalName(signal)}
        </p>
      ))}
    </Panel>
  );
}
