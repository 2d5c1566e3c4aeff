import { createStore } from 'zustand/vanilla';
import type { CourtEvent, EventType } from '../../shared/events/index.ts';
import { FIRST_SESSION } from '../../shared/fold/session.ts';
import { assignmentOf, callOf, latestTurn, type Memorial } from '../../shared/memorial.ts';
import { figuresOf } from '../../shared/presence.ts';
import { type Draft, streamKey } from '../../shared/wire.ts';
import { courtStore } from './court.ts';
import { foldOnto, publish } from './feed.ts';

/** Real gaps run from a millisecond to hours. Each is shown for long enough to follow, and no longer. */
const LEAST_MS: Partial<Record<EventType, number>> = {
  edict_issued: 600,
  assignment_opened: 300,
  model_started: 1200,
  tool_started: 1400,
  approval_request: 3500,
  question_asked: 3500,
  approval_decided: 600,
  assignment_finished: 500,
};
const MOST_MS = 3500;
/** A draft is carried to the throne before its official goes to the jail. */
const DRAFT_MS = 6500;

export interface Replay {
  events: CourtEvent[];
  /** The last event folded. */
  index: number;
  memorial: Memorial;
  playing: boolean;
  speed: number;
}

export const replayStore = createStore<{ replay: Replay | null }>(() => ({ replay: null }));

/** The memorial after each event. They share what did not change, so the slider moves both ways for free. */
let frames: Memorial[] = [];
let spoken: string[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

function frameAt(events: CourtEvent[], index: number): Memorial {
  for (const event of events.slice(frames.length, index + 1)) frames.push(foldOnto(frames.at(-1), [event]));
  return frames[index] as Memorial;
}

/** Streamed words are not journaled, so a turn under way shows the words that it ended with. */
function draftsWith(memorial?: Memorial, later: CourtEvent[] = []): Record<string, Draft> {
  const drafts = { ...courtStore.getState().drafts };
  for (const key of spoken) delete drafts[key];
  spoken = [];
  for (const id of memorial?.open ?? []) {
    const assignment = assignmentOf(memorial as Memorial, id);
    if (latestTurn(assignment)?.status !== 'running') continue;
    const end = later.find(
      (event) => (event.type === 'model_finished' || event.type === 'model_failed') && event.payload.assignment === id,
    );
    if (end?.type !== 'model_finished') continue;
    const key = streamKey(end.edictId as string, `${id}.${assignment.turn}`);
    drafts[key] = { text: end.payload.text, thinking: end.payload.thinking ?? '' };
    spoken.push(key);
  }
  return drafts;
}

function show(replay: Omit<Replay, 'memorial'>, acted: boolean): void {
  clearTimeout(timer);
  const { events, index, speed } = replay;
  const [event, next] = [events[index] as CourtEvent, events[index + 1]];
  const memorial = frameAt(events, index);
  const officials = courtStore.getState().roster.map(({ id }) => id);
  const figures = figuresOf(officials, [memorial], FIRST_SESSION, event.at);
  courtStore.setState({
    replaying: true,
    stage: { figures, memorials: { [memorial.id]: memorial }, events: acted ? [event] : [] },
    drafts: draftsWith(memorial, events.slice(index + 1)),
  });
  replayStore.setState({ replay: { ...replay, memorial, playing: replay.playing && next !== undefined } });
  if (!next || !replay.playing) return;
  const drafted = event.type === 'approval_request' && callOf(memorial, event.payload.call).drafted;
  const gap = drafted ? DRAFT_MS : Math.min(MOST_MS, Math.max(LEAST_MS[event.type] ?? 30, next.at - event.at));
  timer = setTimeout(() => show({ ...replay, index: index + 1 }, true), gap / speed);
}

export function startReplay(events: CourtEvent[]): void {
  frames = [];
  show({ events, index: 0, playing: true, speed: 1 }, false);
}

export function steerReplay(change: Partial<Pick<Replay, 'index' | 'playing' | 'speed'>>): void {
  const { replay } = replayStore.getState();
  if (replay) show({ ...replay, ...change }, false);
}

export function stopReplay(): void {
  if (!replayStore.getState().replay) return;
  clearTimeout(timer);
  frames = [];
  replayStore.setState({ replay: null });
  publish({ replaying: false, drafts: draftsWith() });
}
