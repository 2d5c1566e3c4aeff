import { type ReactElement, useState } from 'react';
import { officialName } from '../../i18n/words.ts';
import { useApi } from '../../store/hooks.ts';
import { Button, Dialog, Loaded } from '../../ui/index.ts';
import type { StepActionProps } from '../features.ts';
import './review.css';
import { t } from './words.ts';

function Ancestry({ eventId }: { eventId: string }): ReactElement {
  const ancestry = useApi('getAncestry', { id: eventId });
  return (
    <Loaded from={ancestry}>
      {(line) => (
        <ol className="plain-list review-line">
          {line.map(({ id, source, type, gist }) => (
            <li key={id}>
              <div className="row">
                <strong>{officialName(source)}</strong>
                <code>{type}</code>
                <span className="muted push">{id}</span>
              </div>
              {gist && <p className="verbatim">{gist}</p>}
            </li>
          ))}
        </ol>
      )}
    </Loaded>
  );
}

export default function Genealogy({ step, call }: StepActionProps): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small icon="back" onClick={() => setOpen(true)}>
        {t('genealogy')}
      </Button>
      {open && (
        <Dialog wide title={t('genealogy')} onClose={() => setOpen(false)}>
          <p className="muted">{t('genealogyHint')}</p>
          <Ancestry eventId={call?.lastEvent ?? step.event} />
        </Dialog>
      )}
    </>
  );
}
