import { type ReactElement, useEffect } from 'react';
import { create } from 'zustand';
import { api } from '../../store/api.ts';
import { useApi } from '../../store/hooks.ts';
import { askBeforeLeaving } from '../../store/leaving.ts';
import { Button, Loaded, Panel } from '../../ui/index.ts';
import { SaveForm } from './SaveForm.tsx';
import './settings.css';
import { t } from './words.ts';

/** What is typed, and the text it began with. It outlives a visit to another view, but may hold a key and is not stored. */
const useTyped = create<{ draft?: { text: string; base: string } }>(() => ({}));
const setDraft = (draft: { text: string; base: string } | undefined): void => useTyped.setState({ draft });

function isUnsaved(): boolean {
  const { draft } = useTyped.getState();
  return draft?.text !== draft?.base;
}
askBeforeLeaving(isUnsaved);

export default function FilePage(): ReactElement {
  const file = useApi('getSettingsFile');
  const { draft } = useTyped();
  useEffect(
    () => () => {
      if (!isUnsaved()) setDraft(undefined);
    },
    [],
  );

  async function save(): Promise<void> {
    if (!draft) return;
    await api('replaceSettingsFile', { body: draft });
    const typed = useTyped.getState().draft;
    setDraft(typed && { ...typed, base: draft.text });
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
