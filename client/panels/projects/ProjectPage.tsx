import type { ReactElement } from 'react';
import { projectName } from '../../../shared/projects.ts';
import { common } from '../../i18n/words.ts';
import { useProject } from '../../store/projects.ts';
import { href } from '../../store/route.ts';
import { Empty, Loading, Tabs } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import type { PageProps } from '../features.ts';
import { FileList } from './FileList.tsx';
import { splitPath } from './finding.tsx';
import { Instructions } from './Instructions.tsx';
import { t } from './words.ts';
import './project.css';

const OpenFile = lazy(() => import('./OpenFile.tsx'), 'ahead');

/** `address` is a file, or with `/` at its end a folder. */
function Files({ workspace, address }: { workspace: string; address: string }): ReactElement {
  const [folder, name] = splitPath(address);
  const file = name ? address : undefined;
  return (
    <div className="project-files" data-open={Boolean(file)}>
      <FileList workspace={workspace} folder={folder} open={file} />
      {file ? (
        <OpenFile key={file} workspace={workspace} path={file} />
      ) : (
        <Empty title={t('pick')}>{t('pickHint')}</Empty>
      )}
    </div>
  );
}

export default function ProjectPage({ path: [part, ...rest] }: PageProps): ReactElement {
  const workspace = useProject();
  if (!workspace) return <Loading />;
  const current = part === 'instructions' ? part : 'files';
  const tabs = [
    { id: 'files', label: t('files'), href: href('project') },
    { id: 'instructions', label: t('instructions'), href: href('project', 'instructions') },
  ];
  return (
    <div key={workspace} className="project" data-part={current}>
      <header>
        <h2 className="clip">{projectName(workspace)}</h2>
        <small className="clip muted grow" title={workspace}>
          {workspace}
        </small>
        <Tabs label={common('project')} current={current} tabs={tabs} />
      </header>
      {current === 'files' ? (
        <Files workspace={workspace} address={rest.join('/')} />
      ) : (
        <Instructions workspace={workspace} />
      )}
    </div>
  );
}
