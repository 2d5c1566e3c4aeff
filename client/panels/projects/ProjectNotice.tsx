import type { ReactElement } from 'react';
import { projectName } from '../../../shared/projects.ts';
import { common } from '../../i18n/words.ts';
import { useApi, useCourt } from '../../store/hooks.ts';
import { switchProject, useProject } from '../../store/projects.ts';
import { useRoute } from '../../store/route.ts';
import { Button } from '../../ui/index.ts';
import { showChooser } from './state.ts';
import { t } from './words.ts';
import './notice.css';

/** Says so when the project in the top bar is gone, or is not that of the memorial on screen. */
export default function ProjectNotice(): ReactElement | null {
  const project = useProject();
  const [view, id = ''] = useRoute();
  const own = useCourt(({ memorials }) => (view === 'memorials' ? memorials[id]?.edict.workspace : undefined));
  const { missing } = useApi('getProject', project ? { query: { workspace: project } } : null);
  if (!project) return null;
  if (own && own !== project)
    return (
      <aside className="project-notice" aria-label={common('project')}>
        {t('belongs')}
        <Button small icon="folder" title={own} onClick={() => switchProject(own)}>
          <span className="clip">{t('switchTo', { name: projectName(own) })}</span>
        </Button>
      </aside>
    );
  if (!missing) return null;
  return (
    <aside className="project-notice" role="alert">
      {t('lost', { path: project })}
      <Button small onClick={() => showChooser('recent')}>
        {t('chooseAnother')}
      </Button>
    </aside>
  );
}
