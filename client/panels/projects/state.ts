import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { EDICT_BOX } from '../../store/draft.ts';
import { currentProject, switchProject } from '../../store/projects.ts';
import { navigate } from '../../store/route.ts';

export type Chooser = 'recent' | 'open' | 'new';

export const useChooser = create<{ shown?: Chooser }>(() => ({}));

export const showChooser = (shown?: Chooser): void => useChooser.setState({ shown });

/** Switches, and leaves a memorial or a file that belongs to the project before. */
export function enterProject(path: string): void {
  const from = path === currentProject() ? '' : location.hash;
  flushSync(() => {
    showChooser();
    if (from.startsWith('#/memorials/')) navigate();
    else if (from.startsWith('#/project/files/')) navigate('project');
    switchProject(path);
  });
  if (matchMedia('(pointer: fine)').matches)
    document.querySelector<HTMLElement>(`#${EDICT_BOX}, .project-list-pane input`)?.focus();
}
