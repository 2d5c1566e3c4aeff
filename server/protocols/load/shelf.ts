import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { fact } from '../../../shared/facts/index.ts';
import type { ProtocolEntry } from '../../../shared/protocol/wire.ts';
import { packagePath } from '../../package.ts';
import { isInside, realLocation } from '../../workspace/paths.ts';
import { type Spot, unreadable } from './findings.ts';
import { MAX_FILE_BYTES, tooLarge } from './yaml.ts';

export const PROTOCOL_ID = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u;

const SHIPPED = packagePath('assets/protocols');

export interface Shelved {
  id: string;
  origin: ProtocolEntry['origin'];
  file: string;
}

export function ownFolder(home: string): string {
  return join(home, 'protocols');
}

/** The protocols that have a name: the user's own, then those shipped. An id may come twice; the first counts. */
export function shelvedIn(home: string): Shelved[] {
  const folders = [['own', ownFolder(home)] as const, ['shipped', SHIPPED] as const];
  return folders.flatMap(([origin, folder]) =>
    (existsSync(folder) ? readdirSync(folder).sort() : [])
      .filter((name) => /\.ya?ml$/i.test(name) && PROTOCOL_ID.test(parse(name).name))
      .map((name) => ({ id: parse(name).name, origin, file: join(folder, name) })),
  );
}

export interface Reach {
  home: string;
  workspace: string;
  /** The user typed the names in a terminal, so files outside the workspace may be read. */
  anywhere: boolean;
}

/** The file that a name or path leads to. `from` is the file that mentions it, which never leads to itself by name. */
export function locate(reach: Reach, mention: string, spot: Spot, from?: string): string {
  const shelved = shelvedIn(reach.home);
  const id = mention.replace(/^builtin:/, '');
  const named = shelved.find(
    (entry) => entry.id === id && entry.file !== from && (id === mention || entry.origin === 'shipped'),
  );
  if (named) return named.file;

  const file = resolve(from ? dirname(from) : reach.workspace, mention);
  const folders = [reach.workspace, ...(from ? [ownFolder(reach.home), SHIPPED] : [])];
  const inside = folders.some((folder) => isInside(realLocation(folder), existsSync(file) ? realLocation(file) : file));
  if (!reach.anywhere && !inside) throw unreadable(spot, fact('protocolOutside', { path: mention }));
  if (existsSync(file)) return file;
  const names = [...new Set(shelved.map((entry) => entry.id))];
  throw unreadable(spot, fact('protocolUnknown', { name: mention, names }));
}

export function readProtocolFile(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw unreadable({ file }, fact('protocolNotFile'));
    if (stats.size > MAX_FILE_BYTES) throw tooLarge(file);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') throw unreadable({ file }, fact('yamlNotUtf8'));
    throw code ? unreadable({ file }, fact('protocolUnreadable', { code })) : error;
  }
}
