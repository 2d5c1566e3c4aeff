import { callsIn } from '../../shared/inspect.ts';
import { argsOf, callOf, isLive, type Memorial } from '../../shared/memorial.ts';
import { type WaitingApproval, waitingApprovals } from '../../shared/petitions.ts';
import { BACKGROUND_NOTICE, type BackgroundNotice, COMMAND_TOOL, type RunningCommand } from '../../shared/tools.ts';
import type { CourtState } from '../store/court.ts';
import { type Delivery, lastSaid, latestDelivery } from '../store/delivery.ts';
import { conductOf } from './conduct.ts';

/** The work that shows in the palace by itself, apart from any official. */
export interface Display {
  delivery?: Delivery;
  /** The drafts that wait for the seal, oldest first. */
  drafts: WaitingApproval[];
  servers: RunningCommand[];
  /** An edict that has the browser open. */
  browsing?: string;
}

/** The journal holds only the calls that start and stop a background command, so a replay goes by those. */
function serversOf(memorial: Memorial): RunningCommand[] {
  const since = lastSaid(memorial, 'edict');
  const calls = callsIn(memorial)
    .filter(({ outcome, startedAt = 0 }) => outcome === 'ok' && startedAt >= since)
    .sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  let running: { id: string; command?: string }[] = [];
  for (const call of calls) {
    // A replay that was sent may have no commands.
    const { background, command, stop, id } = Object(argsOf(call));
    if (call.name === 'command_output' && stop) running = running.filter((other) => other.id !== id);
    if (call.name !== COMMAND_TOOL || !background) continue;
    running = [...running.filter((other) => !command || other.command !== command), { id: call.id, command }];
  }
  return running.map(({ command = '' }) => ({ edictId: memorial.id, command }));
}

export function displayOf({ stage, notices, replaying }: Pick<CourtState, 'stage' | 'notices' | 'replaying'>): Display {
  const memorials = Object.values(stage.memorials);
  const live = memorials.filter(({ status }) => isLive(status));
  const browser = stage.figures.find((figure) => conductOf(figure).workplace === 'screen');
  return {
    delivery: latestDelivery(memorials),
    drafts: live
      .flatMap((memorial) => waitingApprovals([memorial]).filter(({ call }) => callOf(memorial, call).drafted))
      .sort((a, b) => a.at - b.at),
    servers: replaying
      ? live.flatMap(serversOf)
      : ((notices[BACKGROUND_NOTICE] as BackgroundNotice | undefined)?.running ?? []),
    browsing:
      browser?.duties[0]?.edictId ??
      live.find((memorial) => memorial.shownPages?.some(({ at }) => at >= lastSaid(memorial, 'edict')))?.id,
  };
}
