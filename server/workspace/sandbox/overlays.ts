import { join } from 'node:path';
import type { Layer } from './layers.ts';

/** Takes pairs of a mount point and its lower folders, up to `--`, and then becomes the program that follows. */
const MOUNT = `while [ "$1" != -- ]; do
  /bin/mount -n -t overlay -o "userxattr,lowerdir=$2,upperdir=$1.upper,workdir=$1.work" overlay "$1" || exit; shift 2
done; shift; exec "$@"`;

/**
 * Bubblewrap before 0.11 cannot mount an overlay, but Linux since 5.11 lets the root of any user namespace do so. So
 * `prefix` makes such a namespace and mounts the drafts in it, and the sandbox within binds them as `layers` say.
 */
export function mountedAhead(given: Layer[]): { prefix: string[]; layers: Layer[] } {
  const drafts = given.filter((layer) => layer.access === 'draft');
  if (!drafts[0]) return { prefix: [], layers: given };
  const stage = `${drafts[0].work}.mounts`;
  // Mount options are split at commas and colons, so they name each folder by a link.
  const links = drafts.flatMap(({ upper, work, lower }, at) => [
    ...['--dir', join(stage, `${at}`)],
    ...['--symlink', upper, join(stage, `${at}.upper`), '--symlink', work, join(stage, `${at}.work`)],
    ...lower.flatMap((folder, level) => ['--symlink', folder, join(stage, `${at}.${level}`)]),
  ]);
  const mounts = drafts.flatMap(({ lower }, at) => {
    const fromTop = lower.map((_, level) => `${at}.${level}`).reverse();
    return [`${at}`, fromTop.join(':')];
  });
  return {
    prefix: [
      ...['bwrap', '--unshare-user', '--uid', '0', '--gid', '0', '--cap-add', 'ALL', '--die-with-parent'],
      ...['--dev-bind', '/', '/', '--tmpfs', stage, ...links, '--chdir', stage],
      ...['--', '/bin/sh', '-c', MOUNT, 'sh', ...mounts, '--'],
    ],
    layers: given.map((layer) =>
      layer.access === 'draft'
        ? { path: layer.path, access: 'write', source: join(stage, `${drafts.indexOf(layer)}`) }
        : layer,
    ),
  };
}
