import { cpSync, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fact } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import { CourtError, causeOf } from '../../errors.ts';
import { writePrivate } from '../../settings/files.ts';
import { revocations, routeGrants } from '../../settings/grants.ts';
import { formatSkill, parseSkill, SKILL_FILE, type Skill } from './format.ts';
import { readSkill, type Shelf, sideFiles, skillFileIn, skillTextIn } from './shelf.ts';

/** The skill as it will be read back. Only the one that `was` so named may have a name that is taken. */
function admit(shelf: Shelf, given: Skill, was?: string): Skill {
  let skill: Skill;
  try {
    skill = parseSkill(formatSkill(given), given.name);
  } catch (error) {
    throw new CourtError('bad_input', fact('notASkill', { cause: causeOf(error) }));
  }
  const obstacle = skill.name !== was && shelf.obstacleTo(skill.name);
  if (obstacle) throw new CourtError('conflict', obstacle);
  return skill;
}

export function routeSkills(court: Court, shelf: Shelf, changed: () => void): void {
  const { api, settings, workspace } = court;
  routeGrants(court, 'skills', 'skill', () => shelf.list().map(({ name }) => name));
  api.handle('listSkills', () => shelf.list().map(({ folder: _, ...skill }) => skill));
  api.handle('getSkill', ({ params }) => {
    const skill = shelf.get(params.name);
    if (skill.problem) throw new CourtError('conflict', skill.problem);
    return { ...readSkill(skill.folder), files: sideFiles(skill) };
  });
  api.handle('addSkill', ({ body }) => {
    const skill = admit(shelf, body);
    writePrivate(join(shelf.folder, skill.name, SKILL_FILE), formatSkill(skill));
    changed();
    return { name: skill.name };
  });
  api.handle('changeSkill', ({ params, body }) => {
    const old = shelf.get(params.name);
    if (old.problem) throw new CourtError('conflict', old.problem);
    const skill = admit(shelf, body, old.name);
    const renamed = skill.name !== old.name;
    const text = formatSkill(skill, skillTextIn(old.folder));
    const folder = old.bundled || renamed ? join(shelf.folder, skill.name) : old.folder;
    if (old.bundled) cpSync(old.folder, folder, { recursive: true });
    else if (renamed) renameSync(old.folder, folder);
    writePrivate(join(folder, skillFileIn(folder) ?? SKILL_FILE), text);
    const grants = renamed ? revocations(court, 'skills', old.name, skill.name) : [];
    if (grants.length > 0) settings.edit(grants);
    changed();
    return { name: skill.name };
  });
  api.handle('installSkills', async ({ body }) => {
    const { installFrom } = await import('./install.ts');
    const installed = await installFrom(shelf, body.source, workspace, body.replace);
    changed();
    return installed;
  });
  api.handle('deleteSkill', async ({ params }) => {
    const { name, folder, bundled } = shelf.get(params.name);
    if (bundled) throw new CourtError('conflict', fact('skillBundled'));
    // The built-in skill that it replaced comes back, to the same officials.
    const grants = shelf.hasBundled(name) ? [] : revocations(court, 'skills', name);
    if (grants.length > 0) settings.edit(grants);
    await rm(folder, { recursive: true });
    changed();
    return { name };
  });
}
