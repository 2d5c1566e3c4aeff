import { type ReactElement, useState } from 'react';
import { command } from '../../store/commands.ts';
import { useAction } from '../../store/hooks.ts';
import { navigate } from '../../store/route.ts';
import { Button, Dialog, Field, Problem } from '../../ui/index.ts';
import { t } from './words.ts';

export function ForkButton({ edictId, eventId }: { edictId: string; eventId: string }): ReactElement {
  const [text, setText] = useState<string>();
  const { run, busy, error } = useAction();
  async function fork(): Promise<void> {
    const { id } = await command<{ id: string }>(edictId, 'fork', { eventId, text: text?.trim() || undefined });
    navigate('memorials', id);
  }
  const start = (
    <Button kind="primary" disabled={busy} onClick={() => run(fork)}>
      {t('start')}
    </Button>
  );
  return (
    <>
      <Button small icon="fork" onClick={() => setText('')}>
        {t('fork')}
      </Button>
      {text !== undefined && (
        <Dialog title={t('fork')} onClose={() => setText(undefined)} actions={start}>
          <p>{t('forkBody')}</p>
          <Field label={t('forkGuidance')}>
            <textarea rows={4} value={text} onChange={(event) => setText(event.target.value)} />
          </Field>
          <Problem error={error} />
        </Dialog>
      )}
    </>
  );
}
