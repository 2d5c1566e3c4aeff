import { fact } from '../../shared/facts/index.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { projectPath } from '../home.ts';
import type { Hooks } from '../kernel/ports.ts';

const PREFACE = "The user's instructions for all work in this project. Follow them, unless their request differs:";

/** A path that was typed into court.yaml may be another spelling of the folder. */
function keysOf({ settings, workspace }: Court, path: string): string[] {
  return Object.keys(settings.current.projects).filter((typed) => projectPath(typed, workspace) === path);
}

export function instructionsFor(court: Court, path: string): string {
  const { projects } = court.settings.current;
  return keysOf(court, path)
    .map((key) => projects[key]?.instructions.trim())
    .join('\n\n');
}

/** They are kept in court.yaml, where no official can rewrite them. */
export function changeInstructions(court: Court, path: string, change: { instructions: string; base?: string }): void {
  if (change.base !== undefined && change.base !== instructionsFor(court, path))
    throw new CourtError('conflict', fact('instructionsChanged'));
  const [key = path, ...others] = keysOf(court, path);
  const instructions = change.instructions.trim();
  court.settings.edit([
    { path: ['projects', key], value: instructions ? { instructions } : undefined },
    ...others.map((other) => ({ path: ['projects', other] })),
  ]);
}

export function instructionsHooks(court: Court): Hooks {
  return {
    name: 'project',
    role(role, { memorial }) {
      const own = instructionsFor(court, memorial.edict.workspace);
      return own ? { ...role, instructions: `${role.instructions}\n\n${PREFACE}\n${own}\n` } : role;
    },
  };
}
