import type { ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { projectName } from '../../../shared/projects.ts';
import { messages } from '../../i18n/index.ts';
import { useProject } from '../../store/projects.ts';
import { useKeys } from '../../ui/hooks.ts';
import { Boundary, Button, Icon } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import { showChooser, useChooser } from './state.ts';
import './button.css';

// What is typed straight after the key must not be lost to a download.
const Switcher = lazy(() => import('./Switcher.tsx'), 'ahead');

const t = messages({ label: ['Project: {name}', '项目：{name}', '專案：{name}'] });

/** Names the current project, and opens the list of the others. */
export function ProjectButton(): ReactElement {
  const project = useProject();
  const shown = useChooser((state) => state.shown);
  useKeys((event) => {
    if (!event.altKey || event.ctrlKey || event.code !== 'KeyP' || document.querySelector('dialog:modal')) return;
    event.preventDefault();
    showChooser('recent');
  });
  const name = projectName(project ?? '…');
  return (
    <>
      <Button
        className="project-button"
        icon="folder"
        label={t('label', { name })}
        title={project}
        aria-haspopup="dialog"
        aria-keyshortcuts="Alt+P"
        onClick={() => showChooser('recent')}
      >
        <span className="clip">{name}</span>
        <Icon name="down" />
      </Button>
      {shown &&
        createPortal(
          <Boundary quiet>
            <Switcher shown={shown} />
          </Boundary>,
          document.body,
        )}
    </>
  );
}
