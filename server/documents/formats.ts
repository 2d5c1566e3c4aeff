import { extname } from 'node:path';

export function extensionOf(name: string): string {
  return extname(name).slice(1).toLowerCase();
}

export function isWorkbook(name: string): boolean {
  return ['xlsx', 'xlsm'].includes(extensionOf(name));
}

export function isTable(name: string): boolean {
  return isWorkbook(name) || ['csv', 'tsv'].includes(extensionOf(name));
}

/** A format whose text has to be unpacked. */
export function isPackedDocument(name: string): boolean {
  return isWorkbook(name) || ['pdf', 'docx'].includes(extensionOf(name));
}

export function isMarkdown(name: string): boolean {
  return ['md', 'markdown', 'mdx'].includes(extensionOf(name));
}
