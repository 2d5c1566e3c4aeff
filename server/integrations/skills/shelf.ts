import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { type Fact, fact } from '../../../shared/facts/index.ts';
import type { SkillView } from '../../../shared/integrations.ts';
import { CourtError, causeOf, ToldError } from '../../errors.ts';
import { parseSkill, SKILL_FILE, type Skill } from './format.ts';

const MAX_TEXT_BYTES = 256 * 1024;
export const MAX_FILES = 2000;
export const SKIPPED_FOLDERS = new Set(['.git', 'node_modules', '__pycache__']);

export interface Shelved extends SkillView {
  folder: string;
}

function readText(file: string): string {
  if (statSync(file).size > MAX_TEXT_BYTES) throw new ToldError(fact('skillTooLarge', { size: '256 KB' }));
  return new TextDecoder().decode(readFileSync(file));
}

/** The name of the folder's SKILL.md, in whatever letter case it was saved. */
export function skillFileIn(folder: string): string | undefined {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.find((entry) => entry.isFile() && entry.name.toLowerCase() === SKILL_FILE.toLowerCase())?.name;
}

export function skillTextIn(folder: string): string {
  const file = skillFileIn(folder);
  if (!file) throw new ToldError(fact('skillLacksFile', { file: SKILL_FILE }));
  return readText(join(folder, file));
}

export function readSkill(folder: string): Skill {
  return parseSkill(skillTextIn(folder), basename(folder));
}

/** Plain files under `folder`, as relative paths. Links are passed over: they could lead to any file of the user's. */
export function filesOf(folder: string, under = '', files: string[] = []): string[] {
  for (const entry of readdirSync(join(folder, under), { withFileTypes: true })) {
    const path = under ? `${under}/${entry.name}` : entry.name;
    if (entry.isFile()) files.push(path);
    else if (entry.isDirectory() && !SKIPPED_FOLDERS.has(entry.name)) filesOf(folder, path, files);
    if (files.length > MAX_FILES) throw new ToldError(fact('skillTooManyFiles', { n: MAX_FILES }));
  }
  return files;
}

export function sideFiles({ folder }: Shelved): string[] {
  return filesOf(folder).filter((file) => file.toLowerCase() !== SKILL_FILE.toLowerCase());
}

export function readSkillFile({ folder, name }: Shelved, path: string): string {
  const file = resolve(folder, path);
  if (!existsSync(file) || !realpathSync(file).startsWith(realpathSync(folder) + sep) || !statSync(file).isFile()) {
    throw new Error(`The skill ${name} has no file ${path}.`);
  }
  const text = readText(file);
  if (text.includes('\0')) throw new Error(`${path} is not a text file.`);
  return text;
}

function shelvedIn(root: string, bundled: boolean): Shelved[] {
  if (!existsSync(root)) return [];
  return readdirSync(root).flatMap((entry) => {
    const folder = join(root, entry);
    if (entry.startsWith('.') || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
    try {
      const { name, description } = readSkill(folder);
      return [{ name, description, bundled, folder }];
    } catch (error) {
      return [
        { name: entry, description: '', bundled, folder, problem: fact('skillUnusable', { cause: causeOf(error) }) },
      ];
    }
  });
}

/** The skills on disk, read at each use so that an edit needs no restart. The user's replace bundled ones by name. */
export class Shelf {
  constructor(
    readonly folder: string,
    private readonly bundled: string,
  ) {}

  list(): Shelved[] {
    const all = [...shelvedIn(this.bundled, true), ...shelvedIn(this.folder, false)];
    return [...new Map(all.map((skill) => [skill.name, skill])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Why a new skill cannot have this name. */
  obstacleTo(name: string): Fact | undefined {
    const other = this.list().find((shelved) => shelved.name === name);
    if (other?.bundled) return fact('skillBuiltInName', { name });
    return other || existsSync(join(this.folder, name)) ? fact('skillExists', { name }) : undefined;
  }

  hasBundled(name: string): boolean {
    return existsSync(join(this.bundled, name));
  }

  get(name: string): Shelved {
    const skill = this.list().find((shelved) => shelved.name === name);
    if (!skill) throw new CourtError('not_found', fact('noSkill', { name }));
    return skill;
  }
}
