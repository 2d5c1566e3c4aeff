import type { ReactNode } from 'react';
import { memberId } from '../../../shared/review.ts';
import { memberName } from '../../i18n/words.ts';
import { href } from '../../store/route.ts';
import { Portrait } from '../../ui/index.ts';
import type { MemorialProps } from '../features.ts';
import './review.css';
import { Size } from './Team.tsx';
import { t } from './words.ts';

export default function TeamCard({ memorial: { id, review } }: MemorialProps): ReactNode {
  if (!review?.muster) return null;
  return (
    <div className="stack">
      <div className="row">
        <strong>{t('muster')}</strong>
        <Size muster={review.muster} />
        <a className="push" href={href('memorials', id, 'review')}>
          {t('seeReview')}
        </a>
      </div>
      <ul className="plain-list review-roll">
        {review.team.map((member) => (
          <li key={memberId(member)} className="review-member">
            <Portrait official={member.official} size={24} />
            {memberName(memberId(member))}
          </li>
        ))}
      </ul>
    </div>
  );
}
