import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { fact } from '../../../shared/facts/index.ts';
import { oneLine } from '../../../shared/summary.ts';
import { CourtError, messageOf } from '../../errors.ts';

const FETCH_LIMIT_MS = 15 * 60_000;
const ON_PATH = ['google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium', 'chromium-browser'];
const ON_MAC = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const ON_WINDOWS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

function usualPlaces(): string[] {
  const { PATH = '', HOME = '', LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': x86 } = process.env;
  const within = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  if (process.platform === 'win32') return within([LOCALAPPDATA, PROGRAMFILES, x86], ON_WINDOWS);
  const apps = ON_MAC.map((name) => `Applications/${name}.app/Contents/MacOS/${name}`);
  return [...within(process.platform === 'darwin' ? ['/', HOME] : [], apps), ...within(PATH.split(delimiter), ON_PATH)];
}

/** The one that was chosen, else the user's own, else one that was fetched. */
export async function findBrowser(chosen: string | undefined): Promise<string | undefined> {
  if (chosen) return existsSync(chosen) ? chosen : undefined;
  return (
    usualPlaces().find(existsSync) ?? [(await import('playwright-core')).chromium.executablePath()].find(existsSync)
  );
}

export async function fetchBrowser(signal: AbortSignal): Promise<void> {
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')), 'cli.js');
  const options = { signal, timeout: FETCH_LIMIT_MS };
  await promisify(execFile)(process.execPath, [cli, 'install', '--no-shell', 'chromium'], options).catch((error) => {
    throw new CourtError(
      'unavailable',
      fact('browserNotFetched', { cause: oneLine(error.stderr || messageOf(error), 400) }),
    );
  });
}
