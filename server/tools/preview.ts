import type { FileView } from '../../shared/files.ts';
import { textOrNothing } from '../documents/decode.ts';
import { documentKind, extensionOf, isMarkdown, isPackedDocument, isTable } from '../documents/formats.ts';
import { offload } from '../documents/offload.ts';
import { documentText, joinPassages } from '../documents/text.ts';

const MAX_PREVIEW_LENGTH = 500_000;
/** A web page may hold its pictures. */
const MAX_PAGE_LENGTH = 10_000_000;
/** Someone is waiting. */
const OCR_MS = 3000;
const IMAGES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['avif', 'image/avif'],
  ['svg', 'image/svg+xml'],
]);

async function unpacked(bytes: Buffer, path: string): Promise<FileView | string | undefined> {
  if (isTable(path)) return { kind: 'table', sheets: await offload('previewSheets', [bytes, path]) };
  if (!isPackedDocument(path)) return undefined;
  const passages = await documentText(bytes, path, undefined, { ocrMs: OCR_MS });
  const isPaged = ['slides', 'pdf'].includes(documentKind(path) ?? '');
  const text = isPaged ? passages.map((page) => page.text).join('\n\n---\n\n') : joinPassages(passages, path);
  // The page shows markup as text.
  return text.replaceAll('<br>', ' ');
}

/** A damaged table or document is shown as the text or the bytes that it is. */
export async function viewOf(bytes: Buffer, path: string): Promise<FileView> {
  const extension = extensionOf(path);
  const mime = IMAGES.get(extension);
  if (mime) return { kind: 'image', mime };
  const content = (await unpacked(bytes, path).catch(() => undefined)) ?? textOrNothing(bytes);
  if (typeof content !== 'string') return content ?? { kind: 'binary' };
  const isFormatted = isMarkdown(path) || ['text', 'slides', 'pdf'].includes(documentKind(path) ?? '');
  const kind = isFormatted ? 'markdown' : /^html?$/.test(extension) ? 'html' : 'text';
  const most = kind === 'html' ? MAX_PAGE_LENGTH : MAX_PREVIEW_LENGTH;
  return { kind, text: content.slice(0, most), truncated: content.length > most };
}
