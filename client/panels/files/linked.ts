import { orNothing } from '../../../shared/values.ts';

const urlOf = (path: string): string =>
  `file:///${path.split(/[\\/]/).filter(Boolean).map(encodeURIComponent).join('/')}`;

/** The path in the workspace that a link names, if it stays inside. `from` is the file that holds the link. */
export function linkedPath(address: string, workspace: string, from = ''): string | undefined {
  return orNothing(() => {
    const root = `${urlOf(workspace).replace(/\/$/, '')}/`;
    const { protocol, host, pathname } = new URL(address, from ? urlOf(`${workspace}/${from}`) : root);
    const [path, start] = [decodeURIComponent(pathname), decodeURIComponent(new URL(root).pathname)];
    if (protocol !== 'file:' || host || !path.startsWith(start)) return undefined;
    return path.slice(start.length) || undefined;
  });
}
