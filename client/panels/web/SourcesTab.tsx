import type { ReactElement } from 'react';
import type { Shape } from '../../../shared/answers/index.ts';
import { oneLine } from '../../../shared/summary.ts';
import { useApi } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Loaded, Panel } from '../../ui/index.ts';
import type { MemorialProps, PageProps } from '../features.ts';
import { t } from './words.ts';
import './web.css';

const timeOf = (at: number): string =>
  new Date(at).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });

const reveal = (mark: HTMLElement | null): void => mark?.scrollIntoView({ block: 'center' });

function Copy({ copy, quote }: { copy: Shape<'SourceCopy'>; quote?: string }): ReactElement {
  const { kind, address, title, at, text, passage } = copy;
  return (
    <>
      <header className="source-head">
        {title && <h3>{title}</h3>}
        {kind === 'page' ? (
          <a href={address} target="_blank" rel="noreferrer">
            {address}
          </a>
        ) : (
          <code>{address}</code>
        )}
        <small className="muted">{t(kind, { time: timeOf(at) })}</small>
      </header>
      {quote && !passage && <p className="note tone-warn">{t('notThere', { quote })}</p>}
      <p className="verbatim source-text">
        {text.slice(0, passage?.start)}
        {passage && (
          <mark key={passage.start} ref={reveal}>
            {text.slice(passage.start, passage.end)}
          </mark>
        )}
        {passage && text.slice(passage.end)}
      </p>
    </>
  );
}

export default function SourcesTab({ memorial, path: [address, quote] }: MemorialProps & PageProps): ReactElement {
  const { id, sources = [] } = memorial;
  const copy = useApi('getSource', address ? { id, query: { address, quote } } : null);
  if (address) {
    return (
      <>
        <a href={href('memorials', id, 'sources')}>{t('all')}</a>
        <Loaded from={copy}>{(data) => !copy.loading && <Copy copy={data} quote={quote} />}</Loaded>
      </>
    );
  }
  return (
    <Panel title={t('sources')} hint={t('sourcesHint')}>
      <ul className="source-list stack">
        {[...new Map(sources.map((source) => [source.address, source])).values()].map((source) => (
          <li key={source.address}>
            <a href={href('memorials', id, 'sources', source.address)}>
              {source.title || oneLine(source.text ?? source.address)}
            </a>
            <small className="muted">
              {source.title && `${source.address} · `}
              {t(source.kind, { time: timeOf(source.at) })}
            </small>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
