import { type ReactElement, useState } from 'react';
import { api } from '../../store/api.ts';
import { navigate } from '../../store/route.ts';
import { Button, Field, FormDialog } from '../../ui/index.ts';
import { t } from './words.ts';

export function ForkButton({ edictId, eventId }: { edictId: string; eventId: string }): ReactElement {
  const [text, setText] = useState<string>();

  async function fork(): Promise<void> {
    const { id } = await api('forkEdict', { id: edictId, body: { eventId, text: text?.trim() || undefined } });
    navigate('memorials', id);
  }

  return (
    <>
      <Button small icon="fork" onClick={() => setText('')}>
        {t('fork')}
      </Button>
      {text !== undefined && (
        <FormDialog title={t('fork')} verb={t('start')} submit={fork} onClose={() => setText(undefined)}>
          <p>{t('forkBody')}</p>
          <Field label={t('forkGuidance')}>
            <textarea rows={4} value={text} onChange={(event) => setText(event.target.value)} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
