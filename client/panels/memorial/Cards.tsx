import type { ReactElement } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { Plugged } from '../../ui/index.ts';
import { type MemorialCard, slot } from '../features.ts';

export const cardsOf = (memorial: Memorial): MemorialCard[] =>
  slot('memorialCards').filter(({ when }) => when(memorial));

export function Cards({ memorial, cards }: { memorial: Memorial; cards: MemorialCard[] }): ReactElement {
  return <Plugged views={cards.map(({ view }) => view)} props={{ memorial }} />;
}
