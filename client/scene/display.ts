import { argsOf, isLive, type Memorial } from '../../shared/memorial.ts';
import { BACKGROUND_NOTICE, type BackgroundNotice, type RunningCommand } from '../../shared/tools.ts';
import type { CourtState } from '../store/court.ts';
import { conductOf } from './conduct.ts';

export interface Delivery {
  edictId: string;
  /** The official who brought it. */
  from: string;
  paths: string[];
}

/** The work that shows in the palace by itself, apart from any official. */
export interface Display {
  /** The files of the edict that delivered last. */
  delivery?: Delivery;
  servers: RunningCommand[];
  /** An edict that has the browser open. */
  browsing?: string;
}

const lastSaid = ({ conversation }: Memorial, kind: 'edict' | 'reply'): number =>
  conversation.findLast((remark) => remark.kind === kind)?.at ?? 0;

/** One command can change 50,000 files, and a finished memorial stays the same object until it changes. */
const deliveries = new WeakMap<Memorial, Delivery>();

/** The files that the answer names or, if it states no outcome, those that the edict wrote. What is undone is gone. */
function deliveryOf(memorial: Memorial): Delivery {
  const known = deliveries.get(memorial);
  if (known) return known;
  const { id, files, outcome, assignments, root = '' } = memorial;
  const last = new Map(files.map((change) => [change.path, change]));
  const written = new Set(files.filter(({ undone }) => !undone).map(({ path }) => path));
  const stands = (path: string): boolean => !last.has(path) || (written.has(path) && last.get(path)?.after !== null);
  const paths = (outcome?.files ?? [...written]).filter(stands);
  const delivery = { edictId: id, from: assignments[root]?.official ?? 'chancellor', paths };
  deliveries.set(memorial, delivery);
  return delivery;
}

/** The journal holds only the calls that start and stop a background command, so a replay goes by those. */
export function serversOf(memorial: Memorial): RunningCommand[] {
  const since = lastSaid(memorial, 'edict');
  const calls = Object.values(memorial.assignments)
    .flatMap(({ steps }) => steps.flatMap((step) => ('calls' in step ? step.calls : [])))
    .filter(({ outcome, startedAt = 0 }) => outcome === 'ok' && startedAt >= since)
    .sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  const running = new Map<string, string>();
  for (const call of calls) {
    const args = (argsOf(call) ?? {}) as { background?: boolean; command?: string; stop?: boolean; id?: string };
    if (call.name === 'run_command' && args.background) running.set(args.command ?? '', call.id);
    if (call.name === 'command_output' && args.stop)
      for (const [command, id] of running) if (id === args.id) running.delete(command);
  }
  return [...running.keys()].map((command) => ({ edictId: memorial.id, command }));
}

export function displayOf({ stage, notices, replaying }: Pick<CourtState, 'stage' | 'notices' | 'replaying'>): Display {
  const memorials = Object.values(stage.memorials);
  const live = memorials.filter(({ status }) => isLive(status));
  const browser = stage.figures.find((figure) => conductOf(figure).workplace === 'screen');
  return {
    delivery: memorials
      .filter(({ status }) => status === 'completed' || status === 'completed_with_issues')
      .sort((a, b) => lastSaid(b, 'reply') - lastSaid(a, 'reply'))
      .map(deliveryOf)
      .find(({ paths }) => paths.length > 0),
    servers: replaying
      ? live.flatMap(serversOf)
      : ((notices[BACKGROUND_NOTICE] as BackgroundNotice | undefined)?.running ?? []),
    browsing:
      browser?.duties[0]?.edictId ??
      live.find((memorial) => memorial.shownPages?.some(({ at }) => at >= lastSaid(memorial, 'edict')))?.id,
  };
}
