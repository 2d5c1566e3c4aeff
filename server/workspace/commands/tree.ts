import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** For `sh -c` in a process group of its own: runs its arguments, and ends the group if descriptor 3 closes, as when the court dies. */
export const TETHERED =
  '(read -r _ <&3; kill -9 0) >&- 2>&- & tether=$!; "$@" 2>&1 3<&-; code=$?; kill $tether; wait $tether 2>&-; exit $code';

function kill(id: number): boolean {
  try {
    return process.kill(id, 'SIGKILL');
  } catch {
    // It has ended already.
    return false;
  }
}

/** Ends the processes left in the group that `pid` led. True if there were any. */
export function endProcessGroup(pid: number): boolean {
  return process.platform !== 'win32' && kill(-pid);
}

async function descendantsOf(pid: number): Promise<number[]> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { maxBuffer: 2 ** 26 });
  const pairs = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([pid]);
  for (const member of family) for (const [id, parent] of pairs) if (id && parent === member) family.add(id);
  return [...family];
}

/** Ends a running child, its process group if it leads one, and descendants that have left the group. `grace` comes first. */
export async function endProcessTree(pid: number, grace?: () => Promise<unknown>): Promise<void> {
  if (process.platform === 'win32') {
    await run('taskkill', ['/pid', String(pid), '/T', '/F']).catch(() => {});
    return;
  }
  const family = await descendantsOf(pid).catch(() => [pid]);
  await grace?.();
  endProcessGroup(pid);
  for (const id of family) kill(id);
}
