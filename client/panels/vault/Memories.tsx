import { type ReactElement, useState } from 'react';
import type { Memory } from '../../../shared/events/vault.ts';
import { CATEGORIES } from '../../../shared/vault.ts';
import { useApi, useSettled } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Button, Empty, Loaded, OfficialSelect, Options } from '../../ui/index.ts';
import { useMemoryScope } from '../projects/belonging.tsx';
import { useLive, useVaultStatus } from './live.ts';
import { MemoryCard } from './MemoryCard.tsx';
import { categoryName, t } from './words.ts';

const PAGE = 30;

type Query = { q: string; category: Memory['category'] | ''; official: string; workspace?: string; general?: boolean };

/** One page, and after it, on request, the next. A search has one page. */
function Results({ query, before }: { query: Query; before?: string }): ReactElement {
  const [more, setMore] = useState(false);
  // Documents have a list of their own.
  const passages = query.q !== '' || query.category !== '';
  const page = useApi('searchMemories', { query: { ...query, before, limit: PAGE, typing: query.q !== '', passages } });
  const found = useLive(page, useVaultStatus()?.unembedded === 0);
  const { count = 0, passages: inDocuments = 0 } = useVaultStatus() ?? {};
  const narrowed = passages || query.official !== '' || count > inDocuments;
  return (
    <Loaded from={found}>
      {(hits) => {
        if (hits.length === 0)
          return !before && <Empty title={t(narrowed ? 'noMatch' : 'empty')}>{!narrowed && t('emptyHint')}</Empty>;
        const last = hits.length === PAGE && !query.q ? hits.at(-1)?.id : undefined;
        return (
          <>
            {hits[0]?.doubtful && (
              <p className="note" role="status">
                {t('doubtful')}
              </p>
            )}
            <ul className="plain-list vault-list" aria-busy={found.loading}>
              {hits.map((hit) => (
                <MemoryCard key={hit.id} memory={hit} />
              ))}
            </ul>
            {last &&
              (more ? (
                <Results query={query} before={last} />
              ) : (
                <Button onClick={() => setMore(true)}>{t('more')}</Button>
              ))}
          </>
        );
      }}
    </Loaded>
  );
}

export function Memories(): ReactElement {
  const [typed, setTyped] = useState('');
  const [category, setCategory] = useState('');
  const [official, setOfficial] = useState('');
  const [scope, scopeSelect] = useMemoryScope();
  const q = useSettled(typed.trim(), 150);
  return (
    <>
      <search className="row vault-search">
        <input
          type="search"
          maxLength={4000}
          aria-label={t('search')}
          placeholder={t('search')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {scopeSelect}
        <select aria-label={t('category')} value={category} onChange={({ target }) => setCategory(target.value)}>
          <option value="">{t('everyCategory')}</option>
          <Options values={CATEGORIES} nameOf={categoryName} />
        </select>
        <OfficialSelect
          aria-label={t('official')}
          nobody={t('everyOfficial')}
          value={official}
          onChange={({ target }) => setOfficial(target.value)}
        />
      </search>
      <Results query={{ q, category: category as Query['category'], official, ...scope }} />
    </>
  );
}

/** Where a link in the decision tree leads. */
export function OneMemory({ id }: { id: string }): ReactElement {
  const found = useLive(useApi('getMemory', { id }));

  return (
    <>
      {found.missing ? (
        <Empty title={t('gone')} />
      ) : (
        <Loaded from={found}>
          {(memory) => (
            <ul className="plain-list vault-list">
              <MemoryCard memory={memory} />
            </ul>
          )}
        </Loaded>
      )}
      <a href={href('vault')}>{t('all')}</a>
    </>
  );
}
