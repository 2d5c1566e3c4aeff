import { execFile } from 'node:child_process';
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { fact, lines } from '../../../shared/facts/index.ts';
import type { InstalledSkills } from '../../../shared/integrations.ts';
import { CourtError, problemOf, ToldError } from '../../errors.ts';
import { typedPath } from '../../typed-path.ts';
import { causeOf } from '../../web/faults.ts';
import { SKILL_FILE } from './format.ts';
import { filesOf, readSkill, type Shelf, SKIPPED_FOLDERS, skillFileIn } from './shelf.ts';

const MAX_DEPTH = 5;
const MAX_FOLDERS = 10_000;
const MAX_BYTES = 50 * 1024 * 1024;
const CLONE_TIMEOUT_MS = 120_000;
const GIT_URL = /^((https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/i;
/** The address of a folder or a SKILL.md, as a browser shows it on GitHub or GitLab. */
const BROWSED = /^(https?:\/\/[^/]+\/[^/]+\/.+?)(?:\/-)?\/(?:tree|blob)\/([^/]+)\/?(.*?)(?:\/?SKILL\.md)?$/i;

async function clone(source: string, into: string): Promise<string> {
  const [, url = source, branch, path = ''] = BROWSED.exec(source) ?? [];
  const checkout = join(into, basename(url, '.git').replace(/[^\w-]/g, '-'));
  const args = ['clone', '--quiet', '--depth=1', ...(branch ? [`--branch=${branch}`] : []), '--', url, checkout];
  try {
    const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
    await promisify(execFile)('git', args, { env, timeout: CLONE_TIMEOUT_MS });
  } catch (error) {
    const { stderr, killed } = error as { stderr?: string; killed?: boolean };
    const cause = killed ? fact('gitSlow') : stderr?.trim() || causeOf(error);
    throw new CourtError('bad_input', fact('gitFailed', { cause }));
  }
  const folder = join(checkout, decodeURIComponent(path));
  if (!existsSync(folder) || !(realpathSync(folder) + sep).startsWith(realpathSync(checkout) + sep)) {
    throw new CourtError('bad_input', fact('notInRepository', { path }));
  }
  return folder;
}

function localFolder(source: string, workspace: string): string {
  const path = typedPath(workspace, source);
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new CourtError('bad_input', fact('noSource', { path }));
  return found.isDirectory() ? path : dirname(path);
}

function findSkills(root: string): string[] {
  const skills: string[] = [];
  const folders = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of folders) {
    if (skillFileIn(folder)) skills.push(folder);
    else if (depth < MAX_DEPTH) {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (!entry.isDirectory() || SKIPPED_FOLDERS.has(entry.name)) continue;
        folders.push({ folder: join(folder, entry.name), depth: depth + 1 });
      }
    }
    if (folders.length > MAX_FOLDERS) {
      throw new CourtError('too_large', fact('tooManyFolders', { n: MAX_FOLDERS }));
    }
  }
  return skills;
}

/** The skill appears whole or not at all. */
async function shelve(shelf: Shelf, folder: string, replace: boolean): Promise<string> {
  const { name } = readSkill(folder);
  const target = join(shelf.folder, name);
  if (shelf.obstacleTo(name) && !replace) throw new ToldError(fact('skillInstalled', { name }));
  const files = filesOf(folder);
  if (files.reduce((bytes, file) => bytes + statSync(join(folder, file)).size, 0) > MAX_BYTES) {
    throw new ToldError(fact('skillTooLarge', { size: '50 MB' }));
  }
  await mkdir(shelf.folder, { recursive: true });
  const draft = await mkdtemp(join(shelf.folder, '.draft-'));
  try {
    for (const file of files) {
      await mkdir(dirname(join(draft, file)), { recursive: true });
      await copyFile(join(folder, file), join(draft, file));
    }
    await rm(target, { recursive: true, force: true });
    await rename(draft, target);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return name;
}

/** Copies every skill found in a folder or a git repository. Nothing of theirs is run. */
export async function installFrom(
  shelf: Shelf,
  source: string,
  workspace: string,
  replace = false,
): Promise<InstalledSkills> {
  const scratch = await mkdtemp(join(tmpdir(), 'vermilion-skills-'));
  try {
    const root = GIT_URL.test(source) ? await clone(source, scratch) : localFolder(source, workspace);
    const result: InstalledSkills = { installed: [], skipped: [] };
    for (const folder of findSkills(root)) {
      try {
        result.installed.push(await shelve(shelf, folder, replace));
      } catch (error) {
        result.skipped.push({ path: join(relative(root, folder), SKILL_FILE), reason: problemOf(error) });
      }
    }
    if (result.installed.length > 0) return result;
    const reasons = result.skipped.slice(0, 5).map(({ path, reason }) => fact('inFile', { path, cause: reason }));
    throw new CourtError('bad_input', lines(...reasons) || fact('noSkillFound', { file: SKILL_FILE, n: MAX_DEPTH }));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
