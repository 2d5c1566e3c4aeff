import { courtStore } from './court.ts';
import { href, navigate } from './route.ts';

/** Where a memorial is on this page. */
export const memorialAddress = (id: string): string[] =>
  courtStore.getState().recording?.memorial.id === id ? ['recording'] : ['memorials', id];

export const fileHref = (memorial: string, ...path: string[]): string =>
  href(...memorialAddress(memorial), 'files', ...path);

/** Shows a file that the memorial delivered, changed or was given. `path` is relative to its workspace. */
export function openFile(memorial: string, path: string): void {
  navigate(...memorialAddress(memorial), 'files', path);
}
