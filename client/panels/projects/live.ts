import { useEffect } from 'react';
import type { CourtEvent } from '../../../shared/events/index.ts';
import type { Resource } from '../../store/hooks.ts';

const CHANGES = ['file_changed', 'folder_changed', 'bulk_changed', 'changes_undone', 'changes_redone', 'events_erased'];

/** An edict or a follow-up may bring attachments. */
export const changesFiles = ({ type }: CourtEvent): boolean =>
  CHANGES.includes(type) || type === 'edict_issued' || type === 'edict_followed_up';

export function changesFile(path: string): (event: CourtEvent) => boolean {
  return (event) => (event.type === 'file_changed' ? event.payload.path === path : CHANGES.includes(event.type));
}

/** Someone who comes back to the page may have been in another program, at the same files. */
export function useAgainOnReturn<Data>(resource: Resource<Data>): Resource<Data> {
  const { reload } = resource;
  useEffect(() => {
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);
  return resource;
}
