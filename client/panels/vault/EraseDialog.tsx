import type { ReactElement } from 'react';
import { DeleteDialog } from '../../ui/index.ts';
import { t } from './words.ts';

interface EraseDialogProps {
  title: string;
  /** What is about to go. */
  subject: string;
  submit(): Promise<unknown>;
  onClose(): void;
}

export function EraseDialog({ subject, ...dialog }: EraseDialogProps): ReactElement {
  return (
    <DeleteDialog {...dialog}>
      <p className="card verbatim">{subject}</p>
      <p className="muted">{t('deleteHint')}</p>
    </DeleteDialog>
  );
}
