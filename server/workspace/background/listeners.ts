import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { promisify } from 'node:util';

export interface Listener {
  host: '127.0.0.1' | '::1';
  port: number;
}

/** As /proc/net/tcp6 writes them. */
const [LISTENING, IPV6_LOOPBACK] = ['0A', '00000000000000000000000001000000'];

/** Processes end while they are being looked at. */
function unlessGone<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function familyOf(leader: number): number[] {
  const processes = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const stat = unlessGone(() => readFileSync(`/proc/${name}/stat`, 'latin1')) ?? '';
      const [, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 3);
      return { id: Number(name), parent: Number(parent), group: Number(group) };
    });
  const family = new Set(processes.filter(({ group }) => group === leader).map(({ id }) => id));
  for (const member of family) for (const { id, parent } of processes) if (parent === member) family.add(id);
  return [...family];
}

function onLinux(leader: number): Listener[] {
  const tables = new Map<string | undefined, string[][]>();
  return familyOf(leader).flatMap((id) => {
    const descriptors = unlessGone(() => readdirSync(`/proc/${id}/fd`)) ?? [];
    const held = new Set(descriptors.map((fd) => unlessGone(() => readlinkSync(`/proc/${id}/fd/${fd}`))));
    const network = unlessGone(() => readlinkSync(`/proc/${id}/ns/net`));
    const rows =
      tables.get(network) ??
      ['tcp', 'tcp6']
        .flatMap((table) => unlessGone(() => readFileSync(`/proc/${id}/net/${table}`, 'latin1'))?.split('\n') ?? [])
        .map((line) => line.trim().split(/\s+/));
    tables.set(network, rows);
    return rows.flatMap(([, local = '', , state, , , , , , inode]): Listener[] => {
      const [address, port = ''] = local.split(':');
      if (state !== LISTENING || !held.has(`socket:[${inode}]`)) return [];
      return [{ host: address === IPV6_LOOPBACK ? '::1' : '127.0.0.1', port: Number.parseInt(port, 16) }];
    });
  });
}

async function onMac(leader: number): Promise<Listener[]> {
  const args = ['-nP', '-a', '-g', `${leader}`, '-iTCP', '-sTCP:LISTEN', '-Fn'];
  // It exits with 1 when it finds nothing.
  const { stdout } = await promisify(execFile)('/usr/sbin/lsof', args).catch(() => ({ stdout: '' }));
  return [...stdout.matchAll(/^n(.*):(\d+)$/gm)].map(([, address, port]) => ({
    host: address === '[::1]' ? '::1' : '127.0.0.1',
    port: Number(port),
  }));
}

/** The parent of each process. Asking takes a second, so it is done only when a new process listens. */
const parents = new Map<number, number | undefined>();
const PARENTS = 'Get-CimInstance Win32_Process | ForEach-Object { $_.ProcessId, $_.ParentProcessId -join [char]32 }';

/** netstat names states in the user's language, but only a listening socket has port 0 at its other end. */
export function listenersInNetstat(printed: string): (Listener & { owner: number })[] {
  return [...printed.matchAll(/^\s*TCP\s+(\S+):(\d+)\s+\S+:0\s.*\s(\d+)\s*$/gm)].map(([, address, port, owner]) => ({
    host: address === '[::1]' ? '::1' : '127.0.0.1',
    port: Number(port),
    owner: Number(owner),
  }));
}

async function onWindows(leader: number): Promise<Listener[]> {
  const printedBy = async (program: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(program, args, { windowsHide: true, maxBuffer: 2 ** 26 }).catch(() => undefined))
      ?.stdout ?? '';
  const listening = listenersInNetstat(await printedBy('netstat', '-ano'));
  if (!parents.has(leader) || listening.some(({ owner }) => !parents.has(owner))) {
    const table = await printedBy('powershell', '-NoProfile', '-Command', PARENTS);
    parents.clear();
    for (const id of [leader, ...listening.map(({ owner }) => owner)]) parents.set(id, undefined);
    for (const [, id, parent] of table.matchAll(/^(\d+) (\d+)/gm)) parents.set(Number(id), Number(parent));
  }
  const family = new Set([leader]);
  for (const member of family) for (const [id, parent] of parents) if (parent === member) family.add(id);
  return listening.flatMap(({ owner, ...listener }) => (family.has(owner) ? listener : []));
}

/** The ports on which a process and those that it started listen. The system is asked, so none can claim another's. */
export async function listenersOf(leader: number): Promise<Listener[]> {
  if (process.platform === 'linux') return onLinux(leader);
  return process.platform === 'darwin' ? onMac(leader) : onWindows(leader);
}
