import { type ReactElement, useState } from 'react';
import { isLive } from '../../../shared/memorial.ts';
import type { Project } from '../../../shared/projects.ts';
import { api } from '../../store/api.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { forgetProject, useProject, useRecentProjects } from '../../store/projects.ts';
import { Badge, Button, Dialog, Icon, Problem } from '../../ui/index.ts';
import { Listbox, SteeringBox, useChoices } from '../../ui/Listbox.tsx';
import { FolderChooser } from './FolderChooser.tsx';
import { type Chooser, enterProject, showChooser } from './state.ts';
import { t } from './words.ts';
import './choosing.css';

function Row({ project: { path, name, missing } }: { project: Project }): ReactElement {
  const isCurrent = useProject() === path;
  const atWork = useCourt(
    ({ memorials }) =>
      Object.values(memorials).filter((one) => one.edict.workspace === path && isLive(one.status)).length,
  );
  const waiting = useCourt(
    ({ memorials, approvals, questions }) =>
      [...approvals, ...questions].filter(({ edictId }) => memorials[edictId]?.edict.workspace === path).length,
  );
  return (
    <>
      <Icon name={isCurrent ? 'check' : 'folder'} />
      <span className="grow project-row">
        <strong className="clip">{name}</strong>
        <small className="clip">{path}</small>
      </span>
      {waiting > 0 ? (
        <Badge tone="seal">{t('waiting', { n: waiting })}</Badge>
      ) : (
        atWork > 0 && <Badge tone="info">{t('atWork', { n: atWork })}</Badge>
      )}
      {missing && <Badge tone="bad">{t('gone')}</Badge>}
      {isCurrent && <span className="badge tone-plain project-current">{t('current')}</span>}
    </>
  );
}

function Recent(): ReactElement {
  const { projects, complete } = useRecentProjects();
  const current = useProject();
  const [typed, setTyped] = useState('');
  const { run, error } = useAction();
  const wanted = typed.trim().toLowerCase();
  const holding = (part: 'name' | 'path') => projects.filter((one) => one[part].toLowerCase().includes(wanted));
  const found = [...new Set([...holding('name'), ...holding('path')])];
  const choices = useChoices(found, {
    asked: wanted,
    stale: !complete,
    // Enter goes back to the project before, as in a switcher of windows.
    start: wanted ? 0 : 1,
    choose: ({ path }) => run(async () => enterProject((await api('getProject', { query: { workspace: path } })).path)),
  });
  const actions = (
    <>
      <Button icon="plus" onClick={() => showChooser('new')}>
        {t('newProject')}
      </Button>
      <Button kind="primary" icon="folder" onClick={() => showChooser('open')}>
        {t('openFolder')}
      </Button>
    </>
  );
  return (
    <Dialog title={t('projects')} onClose={() => showChooser()} actions={actions}>
      <SteeringBox choices={choices} label={t('findProject')} value={typed} onChange={setTyped} />
      <Problem error={error} />
      <div className="project-list">
        <Listbox choices={choices} label={t('projects')} keyOf={({ path }) => path}>
          {(project) => <Row project={project} />}
        </Listbox>
        {/* An option may hold no button of its own. */}
        <div>
          {found.map(({ path, name }) => (
            <span key={path}>
              {path !== current && (
                <Button
                  small
                  kind="quiet"
                  icon="close"
                  label={t('forget', { name })}
                  onClick={() => forgetProject(path)}
                />
              )}
            </span>
          ))}
        </div>
      </div>
      {found.length === 0 && complete && <p className="muted">{t('noProject')}</p>}
    </Dialog>
  );
}

export default function Switcher({ shown }: { shown: Chooser }): ReactElement {
  return shown === 'recent' ? <Recent /> : <FolderChooser creating={shown === 'new'} />;
}
