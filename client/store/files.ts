import { href, navigate } from './route.ts';

export const fileHref = (memorial: string, path: string): string => href('memorials', memorial, 'files', path);

/** Shows a file that the memorial delivered, changed or was given. `path` is relative to its workspace. */
export function openFile(memorial: string, path: string): void {
  navigate('memorials', memorial, 'files', path);
}
