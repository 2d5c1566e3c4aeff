import { Archive } from '../archive.ts';
import { openContainer } from '../container.ts';
import { refusalOf, Unreadable } from '../unreadable.ts';
import { type Edit, Parts } from './parts.ts';
import { type Editor, slidesEditor, wordEditor } from './prose.ts';

export interface Editing {
  edits: Edit[];
  track?: boolean;
  /** The time that tracked changes carry. */
  now: number;
}

async function editorOf(bytes: Uint8Array, { track, now }: Editing): Promise<{ parts: Parts; editor: Editor }> {
  const archive = await openContainer(bytes);
  const [main] = archive instanceof Archive ? archive.targets('', 'officeDocument') : [];
  if (!(archive instanceof Archive) || !main?.endsWith('.xml')) throw new Unreadable('otherFormat');
  const parts = new Parts(archive);
  if (main.startsWith('xl/')) return { parts, editor: new (await import('./workbook.ts')).WorkbookEditor(parts, main) };
  return { parts, editor: main.startsWith('ppt/') ? slidesEditor(parts, main) : wordEditor(parts, main, track, now) };
}

/** Makes all the edits, in their order, or none. */
export async function edit(
  bytes: Uint8Array,
  path: string,
  editing: Editing,
): Promise<{ bytes: Uint8Array; remarks: string[] }> {
  const { parts, editor } = await editorOf(bytes, editing).catch((error) => {
    throw refusalOf(error, path);
  });
  const places = editing.edits.map((one) => editor.apply(one));
  const remarks = [`In ${[...new Set(places)].join('; ')}.`, ...editor.finish()];
  if (parts.archive.bytes('_xmlsignatures/origin.sigs')) remarks.push('Its digital signature no longer holds.');
  return { bytes: parts.bytes(), remarks };
}
