import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import { edit } from '../../server/documents/editing/edit.ts';
import type { Edit } from '../../server/documents/editing/parts.ts';
import { ordersIn } from '../../server/documents/making/figures.ts';
import { make } from '../../server/documents/making/make.ts';

export const block = (info: string, body: string) => `\n\`\`\`${info}\n${body}\n\`\`\`\n`;

/** From Markdown whose figures are typed, not queried. */
export async function made(path: string, given: string) {
  const { markdown, orders } = ordersIn(given);
  const figures = orders.map((order) => ({ ...order, files: [], columns: [], rows: [] }));
  return (await make({ markdown, figures, pictures: new Map() }, path)).bytes;
}

export const edited = async (bytes: Uint8Array, path: string, edits: Edit[], track?: boolean) =>
  (await edit(bytes, path, { edits, track, now: 0 })).bytes;

export const partsOf = (bytes: Uint8Array) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]));

export const hasLibreOffice = (process.env.PATH ?? '')
  .split(delimiter)
  .some((folder) => existsSync(join(folder, 'soffice')));

/** The files as LibreOffice saves them in another format, by their names without endings. */
export async function converted(files: Record<string, Uint8Array>, format: string) {
  const folder = mkdtempSync(join(tmpdir(), 'vermilion-office-'));
  try {
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    const args = [profile, '--headless', '--convert-to', format, '--outdir', 'out', ...Object.keys(files)];
    await promisify(execFile)('soffice', args, { cwd: folder });
    const stems = Object.keys(files).map((name) => name.replace(/\.\w+$/, ''));
    return Object.fromEntries(stems.map((stem) => [stem, readFileSync(join(folder, 'out', `${stem}.${format}`))]));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
