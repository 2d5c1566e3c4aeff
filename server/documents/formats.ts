import { extname, posix } from 'node:path';
import { DOCUMENT_KINDS, type DocumentKind } from '../../shared/documents.ts';

/** What an Office or OpenDocument file, which is a ZIP archive, may expand to. */
export const MAX_ARCHIVE = { mb: 500, parts: 20_000 };

/** The part of an Office file that lists what `part` refers to. */
export const relationsOf = (part: string): string =>
  posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`);

export function extensionOf(name: string): string {
  return extname(name).slice(1).toLowerCase();
}

const KINDS = new Map(
  Object.entries(DOCUMENT_KINDS).flatMap(([kind, endings]) => endings.map((ending) => [ending, kind as DocumentKind])),
);

export function documentKind(name: string): DocumentKind | undefined {
  return KINDS.get(extensionOf(name));
}

export function isWorkbook(name: string): boolean {
  return documentKind(name) === 'workbook';
}

export function isTable(name: string): boolean {
  return isWorkbook(name) || ['csv', 'tsv'].includes(extensionOf(name));
}

/** A format whose text has to be unpacked. */
export function isPackedDocument(name: string): boolean {
  return documentKind(name) !== undefined;
}

export function isMarkdown(name: string): boolean {
  return ['md', 'markdown', 'mdx'].includes(extensionOf(name));
}
