import { execFileSync } from 'node:child_process';

/** For the front of the PATH: a bubblewrap that refuses overlays in the words of versions before 0.11. */
export const OLD_BUBBLEWRAP = `#!/bin/sh
for word; do [ "$word" = --overlay-src ] && { echo "bwrap: Unknown option $word" >&2; exit 1; }; done
exec "$(PATH=\${PATH#*:}; command -v bwrap)" "$@"
`;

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
