import { produce } from 'immer';
import type { CourtEvent } from '../../shared/events/index.ts';
import { fold } from '../../shared/fold/index.ts';
import { foldSession } from '../../shared/fold/session.ts';
import { assignmentOf, isLive, type Memorial } from '../../shared/memorial.ts';
import { waitingApprovals, waitingQuestions } from '../../shared/petitions.ts';
import { ERROR_SHOWN_MS, figuresOf } from '../../shared/presence.ts';
import { groupBy } from '../../shared/values.ts';
import type { CourtFacts, Draft, Sync } from '../../shared/wire.ts';
import { api } from './api.ts';
import { type CourtState, courtStore } from './court.ts';
import { latestDelivery } from './delivery.ts';

const FINISHED_KEPT = 30;
/** A command's live output is a window on its end; the whole of it comes with the result. */
const DRAFT_LENGTH = 200_000;

type Memorials = CourtState['memorials'];

let seq: number | undefined;
/** The memorials that had delivered last when the snapshot was taken. */
let delivering: string[] = [];
let fallenTimer: ReturnType<typeof setTimeout> | undefined;
const listeners = new Set<(event: CourtEvent) => void>();
/** Memorials on their way from the server, with the events that came for them meanwhile. */
const loading = new Map<string, { events: CourtEvent[]; done: Promise<void> }>();

export const lastSeq = (): number | undefined => seq;

/** Hears each committed event once, after the store has it. Those that a snapshot covers are not heard. */
export function onCourtEvent(listener: (event: CourtEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Folds without touching `memorial`. One that was fetched can be ahead of the socket. */
export function foldOnto(memorial: Memorial | undefined, events: readonly CourtEvent[]): Memorial {
  const start = memorial ?? fold(undefined, events[0] as CourtEvent);
  return produce(start, (draft) => {
    for (const event of events) if (event.seq > draft.lastSeq) fold(draft, event);
  });
}

const sameIds = (a: { id: string }[], b: { id: string }[]): boolean =>
  a.length === b.length && a.every(({ id }, index) => id === b[index]?.id);

/** Stores `change` with all that follows from it. `events` are those that the scene acts out. */
export function publish(change: Partial<CourtState> = {}, events: CourtEvent[] = []): void {
  const state = { ...courtStore.getState(), ...change };
  const memorials = Object.values(state.memorials);
  const approvals = waitingApprovals(memorials);
  const questions = waitingQuestions(memorials);
  if (!sameIds(approvals, state.approvals)) state.approvals = approvals;
  if (!sameIds(questions, state.questions)) state.questions = questions;
  clearTimeout(fallenTimer);
  if (!state.replaying) {
    const now = Date.now();
    const officials = state.roster.map(({ id }) => id);
    const figures = figuresOf(officials, memorials, state.session, now);
    state.stage = { figures, memorials: state.memorials, events };
    const falls = figures.flatMap(({ duties }) => duties.filter((duty) => duty.state === 'ERROR'));
    const firstFall = Math.min(...falls.map(({ since }) => since));
    if (falls.length) fallenTimer = setTimeout(publish, firstFall + ERROR_SHOWN_MS - now + 50);
  }
  courtStore.setState(state);
}

/** Fetches a memorial, and keeps it current from then on. */
export function loadMemorial(id: string): Promise<void> {
  const known = loading.get(id);
  if (known) return known.done;
  const events: CourtEvent[] = [];
  const done = (api('getMemorial', { id }) as Promise<Memorial>)
    .then((fetched) => {
      const { memorials } = courtStore.getState();
      publish({ memorials: { ...withRoom(memorials), [id]: foldOnto(fetched, events) } });
    })
    .finally(() => loading.delete(id));
  loading.set(id, { events, done });
  return done;
}

/** Fetches memorials until one has files that still stand, for the palace to lay before the throne. */
async function loadDelivery(): Promise<void> {
  for (const id of delivering) {
    // One that has been erased since is passed over.
    if (!courtStore.getState().memorials[id]) await loadMemorial(id).catch(() => {});
    const memorial = courtStore.getState().memorials[id];
    if (memorial && latestDelivery([memorial])) return;
  }
}

/** The memorial on screen is never dropped for room, nor is the one whose files lie before the throne. */
let held: string | undefined;
export function holdMemorial(id: string | undefined): void {
  held = id;
}

function withRoom(memorials: Memorials): Memorials {
  const finished = Object.values(memorials).filter(({ id, status }) => !isLive(status) && id !== held);
  const kept = { ...memorials };
  for (const { id } of finished.slice(0, -FINISHED_KEPT)) if (id !== latestDelivery(finished)?.edictId) delete kept[id];
  return kept;
}

function isStreaming(memorials: Memorials, key: string): boolean {
  const [edictId = '', id = ''] = key.split('/');
  const [assignment = '', index, position] = id.split('.');
  const memorial = memorials[edictId];
  // Words can outrun the commit of the event that began their step.
  if (!memorial?.assignments[assignment]) return true;
  const step = assignmentOf(memorial, assignment).steps[Number(index)];
  if (!step || !('calls' in step)) return true;
  if (position === undefined) return step.kind === 'turn' && step.status === 'running';
  return step.calls[Number(position)]?.status !== 'finished';
}

export function receiveEvents(batch: CourtEvent[], acted = true): void {
  const events = batch.filter((event) => event.seq > (seq ?? 0));
  if (!events.length) return;
  seq = events.at(-1)?.seq;
  const state = courtStore.getState();
  const memorials = withRoom(state.memorials);
  for (const [id, own] of groupBy(events, ({ edictId }) => edictId)) {
    if (!id) continue;
    if (memorials[id] || own[0]?.type === 'edict_issued') memorials[id] = foldOnto(memorials[id], own);
    // If this fails, the next event for the memorial asks again.
    else loadMemorial(id).catch(() => {});
    loading.get(id)?.events.push(...own);
  }
  for (const event of events) {
    if (event.type !== 'events_erased') continue;
    delete memorials[event.payload.edictId ?? ''];
    for (const id of event.payload.redactedIn ?? []) if (memorials[id]) loadMemorial(id).catch(() => {});
  }
  const drafts = Object.fromEntries(Object.entries(state.drafts).filter(([key]) => isStreaming(memorials, key)));
  publish({ memorials, drafts, session: events.reduce(foldSession, state.session) }, acted ? events : []);
  if (events.some(({ type }) => type === 'changes_undone')) void loadDelivery();
  for (const event of events) for (const listener of listeners) listener(event);
}

export function receiveDeltas(batches: Record<string, Draft>[]): void {
  const drafts = { ...courtStore.getState().drafts };
  for (const [key, { text, thinking }] of batches.flatMap((batch) => Object.entries(batch))) {
    drafts[key] = {
      text: ((drafts[key]?.text ?? '') + text).slice(-DRAFT_LENGTH),
      thinking: ((drafts[key]?.thinking ?? '') + thinking).slice(-DRAFT_LENGTH),
    };
  }
  courtStore.setState({ drafts });
}

export function receiveNotice(topic: string, value: unknown): void {
  const notices = { ...courtStore.getState().notices, [topic]: value };
  if (topic === 'court') publish({ notices, roster: (value as CourtFacts).roster });
  else courtStore.setState({ notices });
}

export function receiveSync({ snapshot, events = [], drafts, notices, ...sync }: Sync): void {
  if (!snapshot) receiveEvents(events, false);
  seq = sync.seq;
  const state = courtStore.getState();
  const fresh = snapshot && {
    session: snapshot.session,
    memorials: Object.fromEntries(snapshot.memorials.map((memorial) => [memorial.id, memorial])),
  };
  const roster = (notices.court as CourtFacts | undefined)?.roster ?? state.roster;
  publish({ ...fresh, drafts, notices, roster, connection: 'online' });
  if (!snapshot) return;
  delivering = snapshot.delivering;
  void loadDelivery();
}
