import { type ReactElement, useState } from 'react';
import { messages } from '../../i18n/index.ts';
import { Button, Loaded } from '../../ui/index.ts';
import { type FileSource, useFile } from './source.ts';

const AT_A_TIME = 4;

const t = messages({
  page: ['Page {page} of {count}', '第 {page} 页，共 {count} 页', '第 {page} 頁，共 {count} 頁'],
  more: ['More pages', '更多页', '更多頁'],
});

interface PagesProps {
  id: FileSource;
  path: string;
  page?: number;
  /** No page after it is wanted. */
  alone?: boolean;
}

/** This page and those after it. Each is asked for once the one before has come, since drawing is slow. */
export function Pages({ id, path, page = 1, alone }: PagesProps): ReactElement {
  const [goesOn, setGoesOn] = useState(page % AT_A_TIME !== 0);
  const drawn = useFile('getFilePage', id, { path, page });
  return (
    <Loaded from={drawn}>
      {({ picture, count }) => (
        <>
          <img className="file-page" src={picture} alt={t('page', { page, count })} />
          {page < count &&
            !alone &&
            (goesOn ? (
              <Pages id={id} path={path} page={page + 1} />
            ) : (
              <Button onClick={() => setGoesOn(true)}>{t('more')}</Button>
            ))}
        </>
      )}
    </Loaded>
  );
}
