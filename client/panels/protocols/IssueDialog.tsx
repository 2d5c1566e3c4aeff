import { type ReactElement, useState } from 'react';
import { api } from '../../store/api.ts';
import { navigate } from '../../store/route.ts';
import { Field, FormDialog } from '../../ui/index.ts';
import { t } from './words.ts';

export function IssueDialog({ protocol, onClose }: { protocol: string; onClose(): void }): ReactElement {
  const [text, setText] = useState('');

  async function issue(): Promise<void> {
    const { id } = await api('issueEdict', { body: { text, protocol } });
    navigate('memorials', id, 'protocol');
  }

  return (
    <FormDialog
      title={`${t('protocol')}: ${protocol}`}
      verb={t('issue')}
      incomplete={!text.trim()}
      submit={issue}
      onClose={onClose}
    >
      <Field label={t('objective')}>
        <textarea rows={5} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
