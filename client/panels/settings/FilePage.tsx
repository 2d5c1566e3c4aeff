import { type ReactElement, useState } from 'react';
import { api } from '../../store/api.ts';
import { useApi } from '../../store/hooks.ts';
import { Button, Loaded, Panel } from '../../ui/index.ts';
import { SaveForm } from './SaveForm.tsx';
import './settings.css';
import { t } from './words.ts';

export default function FilePage(): ReactElement {
  const file = useApi('getSettingsFile');
  // What is typed outlives a reconnection, and remembers the text it began with.
  const [draft, setDraft] = useState<{ text: string; base: string }>();

  async function save(): Promise<void> {
    if (!draft) return;
    await api('replaceSettingsFile', { body: draft });
    setDraft((typed) => typed && { ...typed, base: draft.text });
  }

  function reload(): void {
    setDraft(undefined);
    file.reload();
  }

  return (
    <Panel title="court.yaml" hint={t('fileHint')}>
      <Loaded from={file}>
        {({ path, text }) => (
          <>
            <p>
              <code>{path}</code>
            </p>
            {text === null ? (
              <p className="note tone-warn">{t('secretInFile')}</p>
            ) : (
              <SaveForm
                save={save}
                actions={
                  <Button icon="retry" onClick={reload}>
                    {t('reload')}
                  </Button>
                }
              >
                <textarea
                  className="settings-text"
                  aria-label={t('fileText')}
                  spellCheck={false}
                  wrap="off"
                  value={draft?.text ?? text}
                  onChange={(event) => setDraft({ text: event.target.value, base: draft?.base ?? text })}
                />
              </SaveForm>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
