import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Pending } from '../workspace/bulk.ts';
import { hashOf } from '../workspace/disk.ts';
import { KEY_BYTES } from '../workspace/history/cipher.ts';
import { Store } from '../workspace/history/store.ts';

/** A worker and the court share only the workspace, so a draft's contents go through a folder in it. */
export interface Handover {
  folder: string;
  /** Encrypts the files of keys on their way. */
  key: string;
}

export function handoverFolder(workspace: string, effectId: string): string {
  return join(workspace, `.vermilion-${hashOf(effectId).slice(0, 16)}`);
}

export function newHandover(workspace: string, effectId: string): Handover {
  return { folder: handoverFolder(workspace, effectId), key: randomBytes(KEY_BYTES).toString('hex') };
}

export function storeOf({ folder, key }: Handover): Store {
  return new Store(folder, () => Buffer.from(key, 'hex'));
}

export async function takeOver(handover: Handover, changes: Pending[], store: Store): Promise<void> {
  const from = storeOf(handover);
  for (const { after } of changes) if (after) await store.adopt(from, after);
}
