import { execFileSync } from 'node:child_process';

/** For the front of the PATH: a bubblewrap that refuses overlays in the words of versions before 0.11. */
const oldBubblewrap = (more: string) => `#!/bin/sh
for word; do [ "$word" = --overlay-src ] && { echo "bwrap: Unknown option $word" >&2; exit 1; }; ${more} done
exec "$(PATH=\${PATH#*$(dirname "$0"):}; command -v bwrap)" "$@"
`;
export const MOUNTING_BUBBLEWRAP = oldBubblewrap('');
/** Installed setuid, it also grants no capability, so that no draft can be had. */
export const OLD_BUBBLEWRAP = oldBubblewrap(
  '[ "$word" = --cap-add ] && { echo "bwrap: --cap-add in setuid mode can be used only by root" >&2; exit 1; };',
);

export function gitIn(cwd: string, ...args: string[]) {
  return execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    encoding: 'utf8',
  });
}

export function commitAll(folder: string) {
  for (const args of [
    ['init', '-q', '-b', 'main'],
    ['add', '-A'],
    ['commit', '-qm', 'First'],
  ])
    gitIn(folder, ...args);
}
