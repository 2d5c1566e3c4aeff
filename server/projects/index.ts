import { existsSync } from 'node:fs';
import { fact } from '../../shared/facts/index.ts';
import { type Project, projectName } from '../../shared/projects.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { existingWorkspace, projectPath } from '../home.ts';
import { browseFolders, makeFolder } from './chooser.ts';
import { addProjectFileRoutes } from './files.ts';
import { changeInstructions, instructionsFor, instructionsHooks } from './instructions.ts';

/** Nothing registers a project: it is any folder that has had an edict, or that the settings name. */
function knownProjects({ kernel, settings, workspace: usual }: Court): Project[] {
  const { projects, templates, schedules } = settings.current;
  const used = kernel.stored().archive.workspaces();
  const routines = [...Object.values(templates), ...Object.values(schedules)].flatMap((one) => one.workspace ?? []);
  const named = [...Object.keys(projects), ...routines].map((typed) => projectPath(typed, usual));
  return [...new Set([...used.keys(), usual, ...named])].map((path) => ({
    path,
    name: projectName(path),
    usedAt: used.get(path),
    missing: !existsSync(path) || undefined,
  }));
}

export function installProjects(court: Court): void {
  const { api, kernel } = court;
  const viewOf = (path: string) => ({ path, name: projectName(path), instructions: instructionsFor(court, path) });

  kernel.use(instructionsHooks(court));
  api.handle('listProjects', () => knownProjects(court));
  api.handle('getProject', ({ query }) => {
    const path = projectPath(query.workspace ?? '.', court.workspace);
    if (!existsSync(path)) throw new CourtError('not_found', fact('noFolderToFollow', { path }));
    return viewOf(existingWorkspace(path));
  });
  api.handle('changeProject', ({ query, body }) => {
    const path = existingWorkspace(query.workspace ?? '.', court.workspace);
    changeInstructions(court, path, body);
    return viewOf(path);
  });
  api.handle('browseFolders', ({ query }) => browseFolders(court, query));
  api.handle('makeFolder', ({ body }) => {
    const path = makeFolder(court, body.parent, body.name);
    return { path, name: projectName(path) };
  });
  addProjectFileRoutes(court);
}
