import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { fact } from '../../../shared/facts/index.ts';
import { isGranted } from '../../../shared/reach.ts';
import type { Court } from '../../court.ts';
import { CourtError, causeOf } from '../../errors.ts';
import type { Place } from '../../kernel/ports.ts';
import { packagePath } from '../../package.ts';
import { writePrivate } from '../../settings/files.ts';
import { revocations, routeGrants } from '../../settings/grants.ts';
import { formatSkill, parseSkill, SKILL_FILE, type Skill } from './format.ts';
import { filesOf, readSkill, readSkillFile, Shelf, type Shelved } from './shelf.ts';

const FILES_NAMED = 100;

const sideFiles = ({ folder }: Shelved): string[] =>
  filesOf(folder).filter((file) => file.toLowerCase() !== SKILL_FILE.toLowerCase());

function instructionsOf(skill: Shelved): string {
  const { body } = readSkill(skill.folder);
  const files = sideFiles(skill).slice(0, FILES_NAMED);
  if (files.length === 0) return body;
  return `${body}\n\nIts files, in ${skill.folder} (read one with load_skill's "file"):\n${files.join('\n')}`;
}

/** A granted skill costs one line of the prompt until the official loads it. */
export function installSkills(court: Court, changed: () => void): void {
  const { kernel, settings } = court;
  const shelf = new Shelf(join(court.home, 'skills'), packagePath('assets/skills'));

  function grantedAt({ assignment }: Place): Shelved[] {
    const names = settings.current.officials[assignment.official]?.skills ?? [];
    if (names.length === 0) return [];
    return shelf.list().filter(({ name, problem }) => !problem && isGranted(names, name));
  }

  kernel.addTool({
    name: 'load_skill',
    description: "Read a skill's instructions, or one of its files.",
    schema: z.object({ name: z.string(), file: z.string().nullish() }),
    risk: 'low',
    changing: false,
    run({ name, file }, place) {
      const granted = grantedAt(place);
      const skill = granted.find((shelved) => shelved.name === name);
      if (!skill) throw new Error(`You have no skill "${name}". Yours are: ${granted.map((s) => s.name).join(', ')}.`);
      return file ? readSkillFile(skill, file) : instructionsOf(skill);
    },
  });
  kernel.use({
    name: 'skills',
    role(role, place) {
      const lines = grantedAt(place).map(({ name, description }) => `- ${name}: ${description}`);
      if (lines.length === 0) return role;
      const instructions = `${role.instructions}\n\nWhen one of these skills fits the task, load it first:\n${lines.join('\n')}`;
      return { ...role, instructions, tools: [...role.tools, 'load_skill'] };
    },
  });
  routeSkills(court, shelf, changed);
}

function routeSkills(court: Court, shelf: Shelf, changed: () => void): void {
  const { api, settings, workspace } = court;
  routeGrants(court, 'skills', 'skill', () => shelf.list().map(({ name }) => name));
  api.handle('listSkills', () => shelf.list().map(({ folder: _, ...skill }) => skill));
  api.handle('getSkill', ({ params }) => {
    const skill = shelf.get(params.name);
    if (skill.problem) throw new CourtError('conflict', skill.problem);
    return { ...readSkill(skill.folder), files: sideFiles(skill) };
  });
  api.handle('addSkill', ({ body }) => {
    let skill: Skill;
    try {
      skill = parseSkill(formatSkill(body), body.name);
    } catch (error) {
      throw new CourtError('bad_input', fact('notASkill', { cause: causeOf(error) }));
    }
    const folder = join(shelf.folder, skill.name);
    if (existsSync(folder)) throw new CourtError('conflict', fact('skillExists', { name: skill.name }));
    writePrivate(join(folder, SKILL_FILE), formatSkill(skill));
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
    const grants = revocations(court, 'skills', name);
    if (grants.length > 0) settings.edit(grants);
    await rm(folder, { recursive: true });
    changed();
    return { name };
  });
}
