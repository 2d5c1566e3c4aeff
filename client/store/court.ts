import { createStore } from 'zustand/vanilla';
import type { CourtEvent } from '../../shared/events/index.ts';
import type { Language } from '../../shared/facts/index.ts';
import { FIRST_SESSION, type Session } from '../../shared/fold/session.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { OFFICES, type RosterEntry } from '../../shared/officials.ts';
import type { WaitingApproval, WaitingQuestion } from '../../shared/petitions.ts';
import type { Figure } from '../../shared/presence.ts';
import type { Extra } from '../../shared/replay.ts';
import type { Trait } from '../../shared/tools.ts';
import type { CourtFacts, Draft } from '../../shared/wire.ts';

export type { Language };

/** What the scene shows: the present or, during a replay, the moment on the slider. */
export interface StageView {
  figures: Figure[];
  memorials: Record<string, Memorial>;
  /** The events that led here from the previous view. Empty after a jump, when everyone goes straight to their place. */
  events: CourtEvent[];
}

/** A memorial that is in no journal here. */
export interface OpenRecording {
  /** As it ends. */
  memorial: Memorial;
  included: Extra[];
  /** It came in a replay's file, and there is no server. */
  alone: boolean;
  /** Undefined for a request that is the server's to answer. */
  answer(url: string): Response | undefined;
}

export interface CourtState {
  connection: 'connecting' | 'online' | 'offline' | 'signed-out';
  /** The present of every unfinished memorial, and of the finished ones opened or finished lately. */
  memorials: Record<string, Memorial>;
  approvals: WaitingApproval[];
  questions: WaitingQuestion[];
  /** A replay has the stage. */
  replaying: boolean;
  recording?: OpenRecording;
  language: Language;
  session: Session;
  roster: RosterEntry[];
  stage: StageView;
  drafts: Record<string, Draft>;
  notices: Record<string, unknown>;
  /** The figures of the chosen memorial or tree node. */
  highlighted: string[];
  /** The figure under the pointer, at a point in the scene's container. A click pins it. */
  pointed: { figure: string; x: number; y: number; pinned: boolean } | null;
}

export const courtStore = createStore<CourtState>(() => ({
  connection: 'connecting',
  memorials: {},
  approvals: [],
  questions: [],
  replaying: false,
  language: 'en',
  session: FIRST_SESSION,
  roster: OFFICES.map((id) => ({ id, work: '' })),
  stage: { figures: [], memorials: {}, events: [] },
  drafts: {},
  notices: {},
  highlighted: [],
  pointed: null,
}));

/** The furthest that a built-in tool reaches. */
export function traitOf(tool: string): Trait | undefined {
  const traits = (courtStore.getState().notices.court as CourtFacts | undefined)?.traits;
  return traits && Object.hasOwn(traits, tool) ? traits[tool]?.at(-1) : undefined;
}
