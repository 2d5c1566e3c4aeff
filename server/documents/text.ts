import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import { textOf } from './decode.ts';
import { extensionOf, isMarkdown, isPackedDocument, isWorkbook } from './formats.ts';
import { offload } from './offload.ts';
import { type Passage, sectionsOf } from './passages.ts';

export type { Passage };

const SAVE_AS: Record<string, string> = { doc: 'DOCX', odt: 'DOCX', xls: 'XLSX', ods: 'XLSX', ppt: 'PDF', pptx: 'PDF' };

/** The text of a PDF, DOCX, XLSX, Markdown or plain text file. Throws `bad_input` with the cause. */
export async function documentText(bytes: Uint8Array, name: string, signal?: AbortSignal): Promise<Passage[]> {
  if (isPackedDocument(name)) return offload('unpack', [bytes, name], signal);
  if (Object.hasOwn(SAVE_AS, extensionOf(name))) {
    throw new CourtError('bad_input', fact('unreadableFormat', { path: name, format: SAVE_AS[extensionOf(name)] }));
  }
  const text = textOf(bytes, name);
  return isMarkdown(name) ? sectionsOf(text) : [{ text }];
}

/** One text, with pages and sheets marked. Headings mark themselves. */
export function joinPassages(passages: Passage[], name: string): string {
  const marked = isWorkbook(name) || extensionOf(name) === 'pdf';
  return passages.map(({ place, text }) => (marked ? `[${place}]\n${text}\n` : text)).join('');
}
