import type { ReactNode } from 'react';
import { isDerived } from '../../../shared/vault.ts';
import { useApi } from '../../store/hooks.ts';
import type { MemorialProps } from '../features.ts';
import { useLive } from './live.ts';
import { MemoryCard } from './MemoryCard.tsx';
import './vault.css';
import { t } from './words.ts';

/** What the court has learnt from this edict. */
export default function Remembered({ memorial }: MemorialProps): ReactNode {
  const { data } = useLive(useApi('searchMemories', { query: { edict: memorial.id } }));
  const facts = data?.filter(({ category, retired }) => !isDerived(category) && !retired) ?? [];
  if (!data) return null;
  return (
    <section className="stack" aria-label={t('remembered')}>
      <strong>{t('remembered')}</strong>
      {facts.length === 0 && <span className="muted">{t('nothingKept')}</span>}
      <ul className="plain-list vault-list vault-remembered">
        {facts.reverse().map((memory) => (
          <MemoryCard key={memory.id} memory={memory} inMemorial />
        ))}
      </ul>
    </section>
  );
}
