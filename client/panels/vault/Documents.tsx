import { type ReactElement, useState } from 'react';
import { KNOWLEDGE_ENDINGS } from '../../../shared/documents.ts';
import { projectName } from '../../../shared/projects.ts';
import type { KnowledgeFile } from '../../../shared/vault.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api, messageOf, RequestError } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { useProject } from '../../store/projects.ts';
import {
  Badge,
  Button,
  Dialog,
  Empty,
  Field,
  FileButton,
  Icon,
  Loaded,
  OfficialSelect,
  Problem,
} from '../../ui/index.ts';
import { ProjectBadge, ProjectSelect, useOwn } from '../projects/belonging.tsx';
import { t as projectWord } from '../projects/words.ts';
import { Folders, FollowButton } from './Folders.tsx';
import { ForgetDialog } from './ForgetDialog.tsx';
import { useLive, useVaultStatus } from './live.ts';
import { t } from './words.ts';

const ACCEPTED = KNOWLEDGE_ENDINGS.map((ending) => `.${ending}`).join();

function Document({ file }: { file: KnowledgeFile }): ReactElement {
  const [deleting, setDeleting] = useState(false);
  const { source, official, workspace, passages, unembedded } = file;
  const { run, error } = useAction();
  const refile = (project: string): Promise<boolean> =>
    run(() => api('changeKnowledge', { query: { name: source, official }, body: { workspace: project || null } }));
  const indexing = useVaultStatus()?.model.state === 'ready' && unembedded > 0;
  const done = passages - unembedded;
  return (
    <li className="card row vault-document">
      <Icon name="file" />
      <strong className="verbatim">{source}</strong>
      <span className="muted">{t('passages', { count: passages })}</span>
      {official && <Badge>{t('only', { name: officialName(official) })}</Badge>}
      {file.stamp ? (
        <ProjectBadge path={workspace} />
      ) : (
        <ProjectSelect
          general
          className="vault-owner"
          aria-label={`${common('project')}: ${source}`}
          value={workspace ?? ''}
          onChange={({ target }) => refile(target.value)}
        />
      )}
      <Problem error={error} />
      {file.stamp ? (
        <Badge tone="info">{t('followed')}</Badge>
      ) : (
        <Button
          small
          className="push"
          kind="quiet"
          icon="trash"
          label={common('delete')}
          onClick={() => setDeleting(true)}
        />
      )}
      {indexing && <progress aria-label={t('indexing', { done, count: passages })} value={done} max={passages} />}
      {deleting && (
        <ForgetDialog
          title={t('deleteDocument')}
          subject={{ document: { name: source, official } }}
          onClose={() => setDeleting(false)}
        >
          <p className="card verbatim">{source}</p>
          <p>{t('deleteHint')}</p>
        </ForgetDialog>
      )}
    </li>
  );
}

export function Documents(): ReactElement {
  const files = useLive(useApi('listKnowledge'), useVaultStatus()?.unembedded);
  const [official, setOfficial] = useState('');
  const project = useProject();
  const [general, setGeneral] = useState(false);
  const workspace = general ? undefined : project;
  const [shown, toggle] = useOwn(files.data, (file) => file.workspace);
  const [reading, setReading] = useState<string>();
  const [errors, setErrors] = useState<string[]>([]);

  const [clash, setClash] = useState<{ name: string; answer(taken?: 'replace' | 'rename'): void }>();

  async function send(file: File, taken: 'refuse' | 'replace' | 'rename'): Promise<void> {
    try {
      await api('uploadKnowledge', { query: { name: file.name, official, workspace, taken }, body: file });
    } catch (error) {
      if (!(error instanceof RequestError && error.code === 'conflict')) throw error;
      const chosen = await new Promise<'replace' | 'rename' | undefined>((answer) =>
        setClash({ name: file.name, answer }),
      );
      setClash(undefined);
      if (chosen) await send(file, chosen);
    }
  }

  async function upload(chosen: File[]): Promise<void> {
    setErrors([]);
    for (const file of chosen) {
      setReading(file.name);
      await send(file, 'refuse').catch((error) => setErrors((known) => [...known, messageOf(error)]));
    }
    setReading(undefined);
  }

  return (
    <>
      <p className="muted">{t('documentsHint')}</p>
      <div className="row vault-upload">
        <Field label={t('reader')}>
          <OfficialSelect nobody={t('court')} value={official} onChange={({ target }) => setOfficial(target.value)} />
        </Field>
        <Field label={projectWord('holdsIn')}>
          <select value={workspace ?? ''} onChange={({ target }) => setGeneral(!target.value)}>
            <option value={project}>{projectName(project ?? '')}</option>
            <option value="">{projectWord('every')}</option>
          </select>
        </Field>
        <FileButton
          data-command="upload-documents"
          icon="attach"
          multiple
          accept={ACCEPTED}
          disabled={!!reading}
          onFiles={upload}
        >
          {t('upload')}
        </FileButton>
        <FollowButton official={official} workspace={workspace} />
        {toggle}
      </div>
      {reading && (
        <div className="note vault-note tone-info" role="status">
          <span>{t('reading', { name: reading })}</span>
          <progress aria-label={t('reading', { name: reading })} />
        </div>
      )}
      <Problem error={errors.join(' ')} />
      {clash && (
        <Dialog
          title={t('nameTaken')}
          onClose={() => clash.answer()}
          actions={
            <>
              <Button onClick={() => clash.answer()}>{common('cancel')}</Button>
              <Button kind="danger" onClick={() => clash.answer('replace')}>
                {t('replace')}
              </Button>
              <Button kind="primary" onClick={() => clash.answer('rename')}>
                {t('keepBoth')}
              </Button>
            </>
          }
        >
          <p className="verbatim">{t('nameTakenHint', { name: clash.name })}</p>
        </Dialog>
      )}
      <Folders />
      <Loaded from={files}>
        {() =>
          shown.length === 0 ? (
            <Empty title={t('noDocuments')} />
          ) : (
            <ul className="plain-list vault-list">
              {shown.map((file) => (
                <Document key={`${file.official}/${file.source}`} file={file} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
