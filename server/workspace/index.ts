import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Shape } from '../../shared/answers/index.ts';
import type { CourtEvent } from '../../shared/events/index.ts';
import { callOf } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import { Draft } from './drafts/draft.ts';
import { reversalNote } from './history/record.ts';
import { installRetention } from './history/retention.ts';
import { closeLingering } from './sandbox/lingering.ts';
import { runningFolder } from './sandbox/mode.ts';
import { removeTree } from './trees.ts';
import { Warming } from './warming.ts';
import { Workspaces } from './workspaces.ts';

const UNDONE = 'undone';

function addSettingsRoutes({ api, settings }: Court): void {
  const current = (): Shape<'WorkspaceSettings'> => {
    const { commands, undo } = settings.current;
    return { ask: commands.ask, readable: commands.readable, keepDays: undo.keepDays ?? null };
  };
  api.handle('getWorkspaceSettings', current);
  api.handle('changeWorkspaceSettings', ({ body }) => {
    settings.edit(
      Object.entries(body).map(([key, value]) => ({
        path: [key === 'keepDays' ? 'undo' : 'commands', key],
        value: value ?? undefined,
      })),
    );
    return current();
  });
}

export function installWorkspaces(court: Court): Workspaces {
  const { kernel, home } = court;
  const workspaces = new Workspaces(court);
  const { ledger, watches } = workspaces;
  const warming = new Warming(court, workspaces);

  function hear(event: CourtEvent): unknown {
    if (event.type === 'events_erased') return watches.emptyMirrors();
    if (event.type === 'edict_issued') return void warming.warm(event.payload.workspace, event.edictId ?? undefined);
    if ((event.type !== 'tool_finished' && event.type !== 'approval_decided') || !event.edictId) return undefined;
    const memorial = kernel.memorial(event.edictId);
    const call = memorial && callOf(memorial, event.payload.call);
    if (!memorial || call?.status !== 'finished' || !(call.drafted || call.outcome === 'unknown')) return undefined;
    return ledger.inTurn(memorial, () => new Draft(home, memorial.id, call.id).discard());
  }

  kernel.subscribe('workspace', hear);
  kernel.use({
    name: 'workspace',
    prepare(place): undefined {
      const undone = place.assignment.turn === undefined ? place.memorial.files.filter((change) => change.undone) : [];
      if (undone.length > 0)
        kernel.deliver(place, 'context', reversalNote('undo', [...new Set(undone.map(({ path }) => path))]), {
          key: UNDONE,
        });
    },
  });
  installRetention(court, ledger);
  addSettingsRoutes(court);
  const left = existsSync(runningFolder(home)) ? readdirSync(runningFolder(home)) : [];
  court.onStart(() => {
    void ledger.recover();
    void watches.recover();
    for (const name of left)
      removeTree(join(runningFolder(home), name)).catch((error) => kernel.reportHandlerError('workspace', error, null));
    if (court.resident) void warming.warm(court.workspace);
  });
  court.onClose(async () => {
    await warming.close();
    await watches.settled();
    await ledger.settled();
    await closeLingering();
  });
  return workspaces;
}
