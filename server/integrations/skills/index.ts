import { join } from 'node:path';
import { z } from 'zod';
import { isGranted } from '../../../shared/integrations.ts';
import type { Court } from '../../court.ts';
import type { Place } from '../../kernel/ports.ts';
import { packagePath } from '../../package.ts';
import { routeSkills } from './routes.ts';
import { readSkill, readSkillFile, Shelf, type Shelved, sideFiles } from './shelf.ts';

const FILES_NAMED = 100;
/** The Agent Skills specification's limit. Published skills pass it, and each request would pay for the rest. */
const DESCRIPTION_SHOWN = 1024;
/** How skills for other clients name their own folder. */
const OWN_FOLDER = /\$\{CLAUDE_SKILL_DIR\}|\{baseDir\}/g;

function instructionsOf(skill: Shelved): string {
  const body = readSkill(skill.folder).body.replace(OWN_FOLDER, () => skill.folder);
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
      const lines = grantedAt(place).map(
        ({ name, description }) => `- ${name}: ${description.slice(0, DESCRIPTION_SHOWN)}`,
      );
      if (lines.length === 0) return role;
      const instructions = `${role.instructions}\n\nWhen one of these skills fits the task, load it first:\n${lines.join('\n')}`;
      return { ...role, instructions, tools: [...role.tools, 'load_skill'] };
    },
  });
  routeSkills(court, shelf, changed);
}
