import { type ReactElement, useState } from 'react';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { MAX_INSTRUCTIONS_LENGTH } from '../../../shared/projects.ts';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Button, Field, Loaded, Problem } from '../../ui/index.ts';
import { useEntries } from '../entries/data.ts';
import { t } from './words.ts';

type Drafts = Record<string, { instructions: string; base: string } | undefined>;

/** Unsaved edits, by project. They outlive a reload and a visit elsewhere. */
const useDrafts = create<Drafts>()(
  persist((): Drafts => ({}), {
    name: 'vermilion-instructions',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
  }),
);

const OWN = [
  ['memories', 'memoriesHint', href('vault')],
  ['rules', 'rulesHint', href('settings', 'rules')],
  ['routines', 'routinesHint', href('routines')],
] as const;

function Editor({ workspace, stored }: { workspace: string; stored: string }): ReactElement {
  const draft = useDrafts((drafts) => drafts[workspace]);
  // The answer to a save is known before the stored text has been read again.
  const [saved, setSaved] = useState<{ over: string; text: string }>();
  const { run, busy, error } = useAction();
  const current = saved?.over === stored ? saved.text : stored;
  const text = draft?.instructions ?? current;
  const setDraft = (next: Drafts[string]): void => {
    useDrafts.setState({ [workspace]: next });
  };
  const tooLong = text.length > MAX_INSTRUCTIONS_LENGTH;
  const ready = draft && !busy && !tooLong;

  async function save(): Promise<void> {
    if (!draft) return;
    const { instructions } = await api('changeProject', { query: { workspace }, body: draft });
    setSaved({ over: stored, text: instructions });
    const typedSince = useDrafts.getState()[workspace];
    setDraft(typedSince && typedSince !== draft ? { ...typedSince, base: instructions } : undefined);
  }
  return (
    <div className="stack">
      <Field label={t('instructionsLabel')} hint={t('instructionsHint')}>
        <textarea
          rows={10}
          placeholder={t('example')}
          value={text}
          onChange={({ target: { value } }) =>
            setDraft(value === current && !busy ? undefined : { instructions: value, base: draft?.base ?? current })
          }
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && ready && run(save)}
        />
      </Field>
      <Problem error={draft && error} />
      <div className="row">
        <small className={tooLong ? 'badge tone-bad' : 'muted'}>
          {t('length', { n: text.length, most: MAX_INSTRUCTIONS_LENGTH })}
        </small>
        <small className="push muted" role="status">
          {draft ? t('unsaved') : saved && t('saved')}
        </small>
        {draft && <Button onClick={() => setDraft(undefined)}>{t('discard')}</Button>}
        <Button kind="primary" disabled={!ready} onClick={() => run(save)}>
          {common('save')}
        </Button>
      </div>
    </div>
  );
}

export function Instructions({ workspace }: { workspace: string }): ReactElement {
  const project = useEntries('getProject', { query: { workspace } });
  return (
    <div className="project-instructions">
      <Loaded from={project}>{({ instructions }) => <Editor workspace={workspace} stored={instructions} />}</Loaded>
      <div className="stack">
        <h3>{t('alsoOwn')}</h3>
        {OWN.map(([name, hint, address]) => (
          <a key={name} className="card" href={address}>
            <strong>{t(name)}</strong>
            <small className="muted">{t(hint)}</small>
          </a>
        ))}
      </div>
    </div>
  );
}
