import { isWithin } from '../../shared/changes.ts';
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

/** Of the files that the edict wrote and that stand, those that the answer names or, if it names none, all. */
function deliveryOf(memorial: Memorial): Delivery {
  const known = deliveries.get(memorial);
  if (known) return known;
  const { id, files, outcome, assignments, root = '' } = memorial;
  const own = files.filter(
    ({ path, undone, unattributed }) => !undone && (!unattributed || outcome?.files.includes(path)),
  );
  const standing = new Map(own.map(({ path, after }) => [path, after]));
  const written = [...standing].flatMap(([path, after]) => (after === null ? [] : path));
  const named = outcome?.files.length ? outcome.files : ['.'];
  const paths = [...new Set(named.flatMap((name) => written.filter((path) => isWithin(path, name))))];
  const delivery = { edictId: id, from: assignments[root]?.official ?? 'chancellor', paths };
  deliveries.set(memorial, delivery);
  return delivery;
}

/** The journal holds only the calls that start and stop a background command, so a replay goes by those. */
function serversOf(memorial: Memorial): RunningCommand[] {
  const since = lastSaid(memorial, 'edict');
  const calls = Object.values(memorial.assignments)
    .flatMap(({ steps }) => steps.flatMap((step) => ('calls' in step ? step.calls : [])))
    .filter(({ outcome, startedAt = 0 }) => outcome === 'ok' && startedAt >= since)
    .sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  let running: { id: string; command?: string }[] = [];
  for (const call of calls) {
    // A replay that was sent may have no commands.
    const { background, command, stop, id } = Object(argsOf(call));
    if (call.name === 'command_output' && stop) running = running.filter((other) => other.id !== id);
    if (call.name !== 'run_command' || !background) continue;
    running = [...running.filter((other) => !command || other.command !== command), { id: call.id, command }];
  }
  return running.map(({ command = '' }) => ({ edictId: memorial.id, command }));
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
