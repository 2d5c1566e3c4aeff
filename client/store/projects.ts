import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { type Project, projectName } from '../../shared/projects.ts';
import type { CourtFacts } from '../../shared/wire.ts';
import { type CourtState, courtStore } from './court.ts';
import { useApi, useCourt } from './hooks.ts';

/** `usual` is the court's own workspace at the time. A court that is started on another one opens there. */
interface Choice {
  path?: string;
  usual?: string;
}

/** When this browser last chose each project, or took it off the list. */
interface Visits {
  last?: Choice;
  chosen: Record<string, number>;
  removed: Record<string, number>;
}

const useVisits = create<Visits>()(
  persist((): Visits => ({ chosen: {}, removed: {} }), { name: 'vermilion-projects', version: 1 }),
);

/** Each tab keeps its own project over a reload, and a new tab starts in the one that was chosen last. */
const useChoice = create<{ choice: Choice }>()(
  persist(() => ({ choice: useVisits.getState().last ?? {} }), {
    name: 'vermilion-project',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
  }),
);
// Stored at once, or a reload would follow what another tab has chosen since.
useChoice.setState({});

/** Other tabs write there too. */
function changeVisits(change: (visits: Visits) => Partial<Visits>): void {
  void useVisits.persist.rehydrate();
  useVisits.setState(change);
}

const usualIn = ({ notices }: CourtState): string | undefined => (notices.court as CourtFacts | undefined)?.workspace;

const projectOf = ({ path, usual }: Choice, now = usual): string | undefined => (now === usual && path) || now;

/** The folder of the current project. Undefined until the server has answered. */
export const currentProject = (): string | undefined =>
  projectOf(useChoice.getState().choice, usualIn(courtStore.getState()));

export function useProject(): string | undefined {
  return projectOf(useChoice().choice, useCourt(usualIn));
}

/** `path` is a real path, as in `Project.path` or a memorial's `edict.workspace`. */
export function switchProject(path: string): void {
  const choice = { path, usual: usualIn(courtStore.getState()) };
  changeVisits(({ chosen }) => ({ last: choice, chosen: { ...chosen, [path]: Date.now() } }));
  useChoice.setState({ choice });
}

/** Takes it off the list, until it is opened again or has another edict. Nothing else changes. */
export function forgetProject(path: string): void {
  changeVisits(({ removed }) => ({ removed: { ...removed, [path]: Date.now() } }));
}

/** Those that the server knows and those that this browser has opened: the current one, then the one used last. */
export function recentAmong(known: Project[], { chosen, removed } = useVisits.getState()): Project[] {
  const current = currentProject();
  const byPath = new Map(known.map((project) => [project.path, project]));
  const usedAt = (path: string): number => Math.max(chosen[path] ?? 0, byPath.get(path)?.usedAt ?? 0);
  const others = [...new Set([...byPath.keys(), ...Object.keys(chosen)])]
    .filter((path) => path !== current && usedAt(path) >= (removed[path] ?? 0))
    .sort((a, b) => usedAt(b) - usedAt(a));
  return (current ? [current, ...others] : others).map((path) => byPath.get(path) ?? { path, name: projectName(path) });
}

/** `complete` is false until the server's own have arrived. */
export function useRecentProjects(): { projects: Project[]; complete: boolean } {
  const { data, loading } = useApi('listProjects');
  useProject();
  return { projects: recentAmong(data ?? [], useVisits()), complete: !loading };
}
