import { type ReactElement, useState } from 'react';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { navigate } from '../../store/route.ts';
import { Button, Dialog, Field, Problem } from '../../ui/index.ts';
import { t } from './words.ts';

export function IssueDialog({ protocol, onClose }: { protocol: string; onClose(): void }): ReactElement {
  const [text, setText] = useState('');
  const { run, busy, error } = useAction();

  async function issue(): Promise<void> {
    const { id } = await api<{ id: string }>('POST', '/api/edicts', { text, protocol });
    navigate('memorials', id, 'protocol');
  }

  const action = (
    <Button kind="primary" disabled={busy || !text.trim()} onClick={() => run(issue)}>
      {t('issue')}
    </Button>
  );
  return (
    <Dialog title={`${t('protocol')}: ${protocol}`} onClose={onClose} actions={action}>
      <Field label={t('objective')}>
        <textarea rows={5} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      <Problem error={error} />
    </Dialog>
  );
}

interface DeleteDialogProps {
  id: string;
  onDelete(): Promise<void>;
  onClose(): void;
}

export function DeleteDialog({ id, onDelete, onClose }: DeleteDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const actions = (
    <>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button kind="danger" disabled={busy} onClick={() => run(onDelete)}>
        {common('delete')}
      </Button>
    </>
  );
  return (
    <Dialog title={`${t('protocol')}: ${id}`} onClose={onClose} actions={actions}>
      <p>{t('confirmDelete', { id })}</p>
      <Problem error={error} />
    </Dialog>
  );
}
