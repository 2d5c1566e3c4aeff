import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import spawn from 'cross-spawn';
import { packagePath } from '../../../server/package.ts';
import type { Job, Work } from '../job.ts';
import { type Files, filesIn } from '../outcome.ts';

export function put(root: string, path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

export function npm(cwd: string, ...args: string[]): void {
  const { status, stderr } = spawn.sync('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd });
  if (status !== 0) throw new Error(`npm ${args.join(' ')} failed: ${stderr}`);
}

function checkOut({ name, version, tools, test }: NonNullable<Job['repository']>, workspace: string): void {
  const fetched = mkdtempSync(`${workspace}-npm-`);
  npm(fetched, 'install', '--prefix', '.', '--ignore-scripts', `${name}@${version}`, ...tools);
  cpSync(join(fetched, 'node_modules', name), workspace, { recursive: true });
  renameSync(join(fetched, 'node_modules'), join(workspace, 'node_modules'));
  rmSync(fetched, { recursive: true });
  // The package's own scripts need linters and release tools that are not installed.
  const manifest = JSON.parse(readFileSync(join(workspace, 'package.json'), 'utf8'));
  put(workspace, 'package.json', `${JSON.stringify({ ...manifest, scripts: { test } }, null, '\t')}\n`);
  put(workspace, '.gitignore', 'node_modules\n');
}

function commitAll(cwd: string): void {
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd, stdio: 'pipe' });
  git('init', '--initial-branch=main');
  git('config', 'user.name', 'Job suite');
  git('config', 'user.email', 'jobs@example.invalid');
  git('add', '.');
  git('commit', '--no-gpg-sign', '--no-verify', '-m', 'Import the release');
}

/** Fills an empty folder for a job, and returns what it then holds. */
export function layOut(job: Job, workspace: string): Files {
  if (job.sample) cpSync(packagePath('assets/sample-workspace'), workspace, { recursive: true });
  if (job.repository) checkOut(job.repository, workspace);
  for (const [path, content] of Object.entries(job.files ?? {})) put(workspace, path, content);
  if (job.repository) commitAll(workspace);
  return filesIn(workspace);
}

export function changesOf({ files = {} }: Work, before: Files): [path: string, content: string | Uint8Array | null][] {
  return Object.entries(files).map(([path, change]) => [
    path,
    typeof change === 'function' ? change(String(before.get(path))) : change,
  ]);
}

export async function inScratch<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'vermilion-job-'));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
