import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { fact } from '../../shared/facts/index.ts';
import { MAX_ATTACHMENTS, MENTION_MARK } from '../../shared/mentions.ts';
import { routes } from '../../shared/routes/table.ts';
import { translate } from '../i18n/words.ts';
import { api } from './api.ts';
import { fileShelf } from './shelf.ts';

/** Names do not tell files apart: every pasted screenshot is `image.png`. */
export interface Attached {
  id: number;
  /** The edict box, or the id of the memorial to be followed up. */
  box: string;
  file: File;
}

/** Files that are chosen and not yet sent. They outlive a reload. */
export const useAttachments = create<{ all: Attached[] }>()(
  persist((): { all: Attached[] } => ({ all: [] }), { name: 'vermilion-attachments', storage: fileShelf() }),
);

/** Where each file has gone, so that a second try after a refusal does not send it again. */
const uploads = new WeakMap<File, { workspace?: string; path: string }>();

export function attach(box: string, files: File[]): void {
  useAttachments.setState(({ all }) => ({ all: [...all, ...files.map((file) => ({ id: Math.random(), box, file }))] }));
}

export function detach(gone: Attached[]): void {
  useAttachments.setState(({ all }) => ({ all: all.filter((each) => !gone.includes(each)) }));
}

/** Said before any of the files goes up, and with the name that the server's refusal would lack. */
function refuseTooLarge({ name, size }: File): void {
  const { maxBytes } = routes.addAttachment.options;
  if (size > maxBytes) throw new Error(translate(fact('attachmentTooLarge', { name, n: maxBytes / 2 ** 20 })));
}

async function upload(file: File, workspace: string | undefined): Promise<string> {
  const earlier = uploads.get(file);
  if (earlier && earlier.workspace === workspace) return earlier.path;
  const { path } = await api('addAttachment', { query: { name: file.name, workspace }, body: file });
  uploads.set(file, { workspace, path });
  return path;
}

async function namedIn(text: string, workspace: string | undefined): Promise<string[]> {
  return text.search(MENTION_MARK) < 0 ? [] : (await api('findNamedFiles', { body: { text, workspace } })).paths;
}

/**
 * Puts the box's files in the workspace, and gives `send` their paths with those of the files that the text names.
 * They leave the box once that has succeeded.
 */
export async function sendAttached<Answer>(
  box: string,
  { text, workspace }: { text: string; workspace: string | undefined },
  send: (paths: string[] | undefined) => Promise<Answer>,
): Promise<Answer> {
  const chosen = useAttachments.getState().all.filter((each) => each.box === box);
  for (const { file } of chosen) refuseTooLarge(file);
  const paths = new Set<string>();
  for (const { file } of chosen) paths.add(await upload(file, workspace));
  for (const path of await namedIn(text, workspace)) if (paths.size < MAX_ATTACHMENTS) paths.add(path);
  const answer = await send(paths.size > 0 ? [...paths] : undefined);
  detach(chosen);
  return answer;
}
