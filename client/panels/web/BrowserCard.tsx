import { type ReactElement, useState } from 'react';
import { requestOf } from '../../../shared/routes/index.ts';
import { Button, Dialog, Picture } from '../../ui/index.ts';
import type { MemorialProps } from '../features.ts';
import { t } from './words.ts';
import './web.css';

/** Follows the browser, in replay too, until the user steps back. */
export default function BrowserCard({ memorial: { id, shownPages = [] } }: MemorialProps): ReactElement | null {
  const [chosen, choose] = useState(Infinity);
  const [large, setLarge] = useState(false);
  const last = shownPages.length - 1;
  const index = Math.min(chosen, last);
  const page = shownPages[index];
  if (!page) return null;
  const name = page.title || page.address;
  const picture = (
    <Picture url={requestOf('downloadPart', { id, hash: page.hash }).url} name={name} mime="image/jpeg" />
  );
  const steps = (
    <>
      <Button small disabled={index === 0} onClick={() => choose(index - 1)}>
        {t('earlier')}
      </Button>
      <small>{`${index + 1} / ${last + 1}`}</small>
      <Button small disabled={index === last} onClick={() => choose(index + 1 === last ? Infinity : index + 1)}>
        {t('later')}
      </Button>
    </>
  );
  return (
    <section className="browser-card" aria-label={t('browser')}>
      <small className="clip">
        <strong>{t('browser')}</strong> {page.address}
      </small>
      {picture}
      <div className="row">
        {steps}
        <Button small onClick={() => setLarge(true)}>
          {t('enlarge')}
        </Button>
      </div>
      {large && (
        <Dialog wide title={name} actions={steps} onClose={() => setLarge(false)}>
          {picture}
        </Dialog>
      )}
    </section>
  );
}
