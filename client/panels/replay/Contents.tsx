import { type ReactElement, useDeferredValue, useState } from 'react';
import type { ReplayContents } from '../../../shared/replay.ts';
import { Button } from '../../ui/index.ts';
import { t } from './words.ts';

const AT_A_TIME = 200;

/** Such as a file's name or a table's cell. These stand side by side, after the texts that take reading. */
const isName = (text: string): boolean => /^[!-~]{1,48}$/.test(text);

/** Every text and picture of a replay, as text and pictures. */
export function Contents({ of: { texts, pictures } }: { of: ReplayContents }): ReactElement {
  const [typed, setTyped] = useState('');
  const [limit, setLimit] = useState(AT_A_TIME);
  const sought = useDeferredValue(typed).trim().toLowerCase();
  const found = texts
    .filter((text) => text.toLowerCase().includes(sought))
    .sort((one, other) => Number(isName(one)) - Number(isName(other)));
  return (
    <>
      <input
        type="search"
        aria-label={t('find')}
        placeholder={t('find')}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <div className="export-list" tabIndex={0}>
        {!sought && pictures.length > 0 && (
          <p className="export-pictures">
            {pictures.map((picture, index) => (
              <img key={picture} src={picture} alt={t('picture', { n: index + 1 })} />
            ))}
          </p>
        )}
        <ul className="plain-list">
          {found.slice(0, limit).map((text) => (
            <li key={text} className={isName(text) ? 'export-name' : 'verbatim'}>
              {text}
            </li>
          ))}
        </ul>
        {found.length === 0 && <p className="muted">{t('notFound')}</p>}
        {found.length > limit && (
          <Button small onClick={() => setLimit(limit + AT_A_TIME)}>
            {t('more', { n: Math.min(AT_A_TIME, found.length - limit) })}
          </Button>
        )}
      </div>
    </>
  );
}
