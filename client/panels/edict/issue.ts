import { create } from 'zustand';
import { api } from '../../store/api.ts';
import { typedSince, unsent } from '../../store/draft.ts';
import { navigate } from '../../store/route.ts';

/** The files chosen for the next edict. */
export const useAttachments = create<{ files: File[] }>(() => ({ files: [] }));

/** Where each file has gone, so that a second try at a refused edict makes no second copy. */
const uploads = new WeakMap<File, { workspace?: string; path: string }>();

export function attach(added: File[]): void {
  const names = new Set(added.map(({ name }) => name));
  useAttachments.setState(({ files }) => ({ files: [...files.filter(({ name }) => !names.has(name)), ...added] }));
}

export function detach(gone: File[]): void {
  useAttachments.setState(({ files }) => ({ files: files.filter((file) => !gone.includes(file)) }));
}

async function upload(file: File, workspace: string | undefined): Promise<string> {
  const earlier = uploads.get(file);
  if (earlier && earlier.workspace === workspace) return earlier.path;
  const { path } = await api('addAttachment', { query: { name: file.name, workspace }, body: file });
  uploads.set(file, { workspace, path });
  return path;
}

/** Files go up only now, since they are put in the workspace and that can change until the edict is issued. */
export async function issue(): Promise<void> {
  const { edict } = unsent.getState();
  const { files } = useAttachments.getState();
  const workspace = edict.workspace?.trim() || undefined;
  const attachments: string[] = [];
  for (const file of files) attachments.push(await upload(file, workspace));
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const body = { ...edict, workspace, timeZone, attachments: files.length ? attachments : undefined };
  const { id } = await api('issueEdict', { body });
  const text = typedSince(edict.text, unsent.getState().edict.text);
  unsent.setState({ edict: { text, workspace } });
  detach(files);
  // Someone who is already writing the next edict stays with it.
  if (!text) navigate('memorials', id);
}
