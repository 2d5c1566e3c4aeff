import { type ReactElement, type ReactNode, useState } from 'react';
import { sentences } from '../../../shared/facts/index.ts';
import type { FollowedFolder } from '../../../shared/vault.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi, useNotice } from '../../store/hooks.ts';
import { Badge, Button, Field, FormDialog, Problem } from '../../ui/index.ts';
import { ProjectSelect } from '../projects/belonging.tsx';
import { ForgetDialog } from './ForgetDialog.tsx';
import { useLive } from './live.ts';
import { t } from './words.ts';

export function FollowButton({ official, workspace }: { official: string; workspace?: string }): ReactElement {
  const [path, setPath] = useState<string>();
  return (
    <>
      <Button data-command="follow-folder" icon="plus" onClick={() => setPath('')}>
        {t('follow')}
      </Button>
      {path !== undefined && (
        <FormDialog
          title={t('follow')}
          incomplete={!path.trim()}
          submit={() => api('followFolder', { body: { path, official, workspace: workspace ?? null } })}
          onClose={() => setPath(undefined)}
        >
          <Field label={t('folder')}>
            <input value={path} placeholder="~/Documents/notes" onChange={({ target }) => setPath(target.value)} />
          </Field>
          <p className="muted">{t('followHint')}</p>
        </FormDialog>
      )}
    </>
  );
}

function Folder({ path, official, workspace, files, problems }: FollowedFolder): ReactElement {
  const [stopping, setStopping] = useState(false);
  const { run, error } = useAction();
  const refile = (project: string): Promise<boolean> =>
    run(() => api('followFolder', { body: { path, official, workspace: project || null } }));
  return (
    <li className="card stack">
      <div className="row">
        <strong className="verbatim">{path}</strong>
        <span className="muted">{t('files', { count: files })}</span>
        {official && <Badge>{t('only', { name: officialName(official) })}</Badge>}
        <ProjectSelect
          general
          className="vault-owner"
          aria-label={`${common('project')}: ${path}`}
          value={workspace ?? ''}
          onChange={({ target }) => refile(target.value)}
        />
        <Button small className="push" onClick={() => setStopping(true)}>
          {t('unfollow')}
        </Button>
      </div>
      <Problem error={error ?? sentences(...problems)} />
      {stopping && (
        <ForgetDialog title={t('unfollow')} subject={{ folder: path }} onClose={() => setStopping(false)}>
          <p className="card verbatim">{path}</p>
          <p>{t('unfollowHint')}</p>
        </ForgetDialog>
      )}
    </li>
  );
}

export function Folders(): ReactNode {
  const { data = [] } = useLive(useApi('listFolders'), useNotice('folders'));
  if (data.length === 0) return null;
  return (
    <ul className="plain-list vault-list" aria-label={t('followedFolders')}>
      {data.map((folder) => (
        <Folder key={folder.path} {...folder} />
      ))}
    </ul>
  );
}
