import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import envPaths from 'env-paths';
import { fact } from '../shared/facts/index.ts';
import { CourtError } from './errors.ts';
import { packagePath } from './package.ts';
import { typedPath } from './typed-path.ts';

export function defaultHome(): string {
  return resolve(process.env.VERMILION_HOME || envPaths('vermilion', { suffix: '' }).data);
}

export function journalPath(home: string): string {
  return join(home, 'court.db');
}

/** Holds the address of the court that has the lock. */
export function addressPath(home: string): string {
  return join(home, 'court.address');
}

/**
 * Takes the data folder for this process and returns the way to give it back, or undefined if another process has it.
 * The lock is the operating system's, so a killed process leaves none behind.
 */
export function lockHome(home: string): (() => void) | undefined {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const db = new Database(join(home, 'court.lock'), { timeout: 0 });
  try {
    db.pragma('journal_mode = MEMORY');
    db.exec('BEGIN EXCLUSIVE');
    return () => db.close();
  } catch (error) {
    db.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

export function accessToken(home: string): string {
  if (process.env.VERMILION_TOKEN) return process.env.VERMILION_TOKEN;
  const path = join(home, 'token');
  const kept = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (kept) return kept;
  const token = randomBytes(24).toString('base64url');
  writeFileSync(path, token, { mode: 0o600 });
  return token;
}

/** The real path of a folder that the user named. */
export function existingWorkspace(typed: string, base = '.'): string {
  const path = typedPath(base, typed);
  if (!existsSync(path) || !statSync(path).isDirectory()) {
    throw new CourtError('bad_input', fact('noWorkspace', { path }));
  }
  return realpathSync(path);
}

/** As an edict's workspace is recorded, with links followed. The folder may be gone, or yet to be made. */
export function projectPath(typed: string, base: string): string {
  const path = typedPath(base, typed);
  return existsSync(path) ? realpathSync(path) : path;
}

/** The court's own workspace. It is seeded once, so samples that the user deletes stay deleted. */
export function ownWorkspace(home: string): string {
  const path = join(home, 'workspace');
  if (!existsSync(path)) cpSync(packagePath('assets/sample-workspace'), path, { recursive: true });
  return realpathSync(path);
}

/** The address that the holder of the lock has published, if it has got that far. */
export function publishedAddress(home: string): string | undefined {
  return (existsSync(addressPath(home)) && readFileSync(addressPath(home), 'utf8')) || undefined;
}

export class HomeInUse extends CourtError {
  constructor(home: string) {
    const address = publishedAddress(home);
    super(
      'conflict',
      `Another Vermilion is already running on the data in ${home}${address ? `, at ${address}` : ''}. Use that one, stop it, or set VERMILION_HOME to another folder.`,
    );
  }
}
