import { type ReactElement, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { projectName } from '../../../shared/projects.ts';
import { messages } from '../../i18n/index.ts';
import { common, officialMeaning, officialName, priorityName, tierName } from '../../i18n/words.ts';
import { changeDraft, EDICT_BOX, unsent } from '../../store/draft.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { useProject } from '../../store/projects.ts';
import { Button, Icon, Options, Problem } from '../../ui/index.ts';
import { AttachButton, Attachments, takesFiles } from './Attachments.tsx';
import { EdictOptions } from './EdictOptions.tsx';
import { FileComposer } from './FileComposer.tsx';
import { issue } from './issue.ts';
import './edict.css';

const t = messages({
  title: ['Edict', '圣旨', '聖旨'],
  meaning: ['your request', '您的请求', '您的請求'],
  placeholder: ['What should the court do?', '要朝廷办什么事？', '要朝廷辦什麼事？'],
  issue: ['Issue', '下旨', '下旨'],
  to: ['Addressed to', '交给', '交給'],
  options: ['Options', '选项', '選項'],
  elsewhere: [
    'This edict goes to the project {name}',
    '这道圣旨将在项目 {name} 中办理',
    '這道聖旨將在專案 {name} 中辦理',
  ],
  here: ['Issue it in the current project', '改在当前项目中办理', '改在目前的專案中辦理'],
  adjourned: [
    'Court is adjourned. New edicts wait until it opens.',
    '已退朝，新的圣旨将在上朝后办理。',
    '已退朝，新的聖旨將在上朝後辦理。',
  ],
});

function Addressee({ official = 'chancellor' }: { official?: string }): ReactElement {
  const roster = useCourt((state) => state.roster);
  // Until the server has answered, the roster lacks the appointees.
  const dismissed = useCourt((state) => state.connection === 'online') && !roster.some(({ id }) => id === official);
  useEffect(() => {
    if (dismissed) changeDraft({ official: undefined });
  }, [dismissed]);
  return (
    <select
      aria-label={t('to')}
      value={official}
      onChange={({ target: { value } }) => changeDraft({ official: value === 'chancellor' ? undefined : value })}
    >
      <Options
        values={roster.map(({ id }) => id)}
        nameOf={(id) => `${officialName(id)} · ${officialMeaning(id).slice(0, 24)}`}
      />
    </select>
  );
}

export function EdictBox(): ReactElement {
  const draft = useStore(unsent, (state) => state.edict);
  const open = useCourt((state) => state.session.open);
  const project = useProject();
  const [expanded, setExpanded] = useState(false);

  const { run, busy, error } = useAction();
  const { text, official, priority, tier, workspace, ...others } = draft;
  const chosen = [priority && priorityName(priority), tier && tierName(tier), ...Object.values(others)]
    .flat()
    .filter(Boolean);
  return (
    <section className="edict-box lacquer" aria-label={`${t('title')}: ${t('meaning')}`} {...takesFiles(EDICT_BOX)}>
      <header className="side-title">
        <h2>{t('title')}</h2>
        <span className="muted">{t('meaning')}</span>
      </header>
      {!open && <p className="note tone-warn">{t('adjourned')}</p>}
      <FileComposer
        workspace={workspace || project}
        id={EDICT_BOX}
        label={t('title')}
        placeholder={t('placeholder')}
        autoFocus={matchMedia('(pointer: fine)').matches}
        value={text}
        onChange={(value) => changeDraft({ text: value })}
        action={t('issue')}
        busy={busy}
        onSend={() => run(issue)}
      >
        <AttachButton box={EDICT_BOX} />
        <Button
          kind="quiet"
          small
          icon="options"
          label={t('options')}
          aria-expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        />
        <Addressee official={official} />
      </FileComposer>
      {workspace && workspace !== project && (
        <p className="attachment" title={workspace}>
          <Icon name="folder" />
          <span className="clip grow">{t('elsewhere', { name: projectName(workspace) })}</span>
          <Button
            kind="quiet"
            small
            icon="close"
            label={t('here')}
            onClick={() => changeDraft({ workspace: undefined })}
          />
        </p>
      )}
      <Attachments box={EDICT_BOX} />
      {expanded ? (
        <EdictOptions draft={draft} />
      ) : (
        chosen.length > 0 && (
          <button type="button" className="edict-chosen clip" title={common('edit')} onClick={() => setExpanded(true)}>
            {t('options')}: {chosen.join(' · ')}
          </button>
        )
      )}
      <Problem error={error} />
    </section>
  );
}
