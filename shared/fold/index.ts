import type { CourtEvent, EventOf } from '../events/index.ts';
import { latestTurn, type Memorial, openCallsOf } from '../memorial.ts';
import { noUsage } from '../usage.ts';
import { assignmentReducers } from './assignment.ts';
import { callReducers } from './calls.ts';
import { edictReducers, newMemorial } from './edict.ts';
import { outcomeReducers } from './outcome.ts';
import { protocolReducers } from './protocol.ts';
import { reviewReducers } from './review.ts';
import { followCalls, type Reducers, spend } from './steps.ts';
import { toolReducers } from './tools.ts';
import { vaultReducers } from './vault.ts';
import { webReducers } from './web.ts';

type Reducer = (memorial: Memorial, event: CourtEvent) => void;

/** Takes over another memorial's context, but not its spending, its file changes or its approvals. */
function inherit(memorial: Memorial, event: EventOf<'history_inherited'>): void {
  for (const inherited of event.payload.events as CourtEvent[]) reduce(memorial, inherited);
  Object.assign(memorial, { status: 'pending', pause: undefined, reply: null, outcome: null, issues: [], files: [] });
  Object.assign(memorial, {
    endedAs: undefined,
    folders: undefined,
    bulks: undefined,
    replaced: undefined,
    whollyUndone: undefined,
    lapsed: undefined,
  });
  Object.assign(memorial, { usage: noUsage(), budgetFrom: noUsage(), spending: {} });
  for (const assignment of Object.values(memorial.assignments)) {
    assignment.lastEvent = event.id;
    assignment.usage = noUsage();
    // A call that was under way is about to be taken back as interrupted.
    const turn = latestTurn(assignment);
    if (turn?.status === 'running') spend(memorial, assignment, { modelCalls: 1 }, turn.at);
    for (const call of openCallsOf(memorial, assignment)) {
      call.lastEvent = event.id;
      if (call.status !== 'delegated')
        Object.assign(call, {
          status: 'new',
          approval: undefined,
          editedArgs: undefined,
          drafted: undefined,
          question: undefined,
        });
      followCalls(memorial, assignment, event);
    }
  }
}

const tables: Reducers[] = [
  edictReducers,
  assignmentReducers,
  callReducers,
  outcomeReducers,
  toolReducers,
  webReducers,
  vaultReducers,
  reviewReducers,
  protocolReducers,
  { history_inherited: inherit },
];

const reducersByType = new Map<string, Reducer[]>();
for (const [type, reducer] of tables.flatMap((table) => Object.entries(table))) {
  reducersByType.set(type, [...(reducersByType.get(type) ?? []), reducer as Reducer]);
}

function reduce(memorial: Memorial, event: CourtEvent): void {
  for (const reducer of reducersByType.get(event.type) ?? []) reducer(memorial, event);
}

/**
 * The one fold: the memorial after `event`, from nothing but the two. It changes `memorial` in place, so that a step
 * costs the same however long the history is; the page calls it inside Immer's `produce`.
 */
export function fold(memorial: Memorial | undefined, event: CourtEvent): Memorial {
  if (event.type === 'edict_issued') return newMemorial(event);
  if (!memorial) throw new Error(`Event ${event.id} comes before its edict`);
  reduce(memorial, event);
  memorial.lastSeq = event.seq;
  memorial.updatedAt = event.at;
  return memorial;
}

export function foldAll(events: readonly CourtEvent[]): Memorial | undefined {
  return events.reduce<Memorial | undefined>(fold, undefined);
}
