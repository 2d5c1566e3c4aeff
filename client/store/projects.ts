import { create } from 'zustand';
import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware';
import { type Project, projectName } from '../../shared/projects.ts';
import type { CourtFacts } from '../../shared/wire.ts';
import { type CourtState, courtStore } from './court.ts';
import { useCourt } from './hooks.ts';

/** Each tab keeps its own project over a reload, and a new tab starts in the one that was chosen last. */
const tabThenBrowser: StateStorage = {
  getItem: (name) => sessionStorage.getItem(name) ?? localStorage.getItem(name),
  setItem(name, value) {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(name, value);
  },
  removeItem: (name) => sessionStorage.removeItem(name),
};

const useChoice = create<{ path?: string; recent: string[] }>()(
  persist(() => ({ recent: [] as string[] }), {
    name: 'vermilion-project',
    version: 1,
    storage: createJSONStorage(() => tabThenBrowser),
  }),
);

const usualIn = ({ notices }: CourtState): string | undefined => (notices.court as CourtFacts | undefined)?.workspace;

/** The folder of the current project. Undefined until the server has answered. */
export const currentProject = (): string | undefined => useChoice.getState().path ?? usualIn(courtStore.getState());

export function useProject(): string | undefined {
  const usual = useCourt(usualIn);
  return useChoice((choice) => choice.path) ?? usual;
}

/** The one used last comes first. */
export function useRecentProjects(): Project[] {
  const usual = useCourt(usualIn);
  const recent = useChoice((choice) => choice.recent);
  return [...new Set(usual ? [...recent, usual] : recent)].map((path) => ({ path, name: projectName(path) }));
}

/** `path` is a real path, as in `Project.path` or a memorial's `edict.workspace`. */
export function switchProject(path: string): void {
  useChoice.setState(({ recent }) => ({ path, recent: [...new Set([path, ...recent])] }));
}
