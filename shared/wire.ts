import type { Shape } from './answers/index.ts';
import type { CourtEvent } from './events/index.ts';
import type { Sentence } from './facts/index.ts';
import type { Session } from './fold/session.ts';
import type { Memorial } from './memorial.ts';
import type { RosterEntry } from './officials.ts';
import type { Trait } from './tools.ts';

/** Words of a turn, or output of a call, that have streamed so far. Drafts are never journaled. */
export interface Draft {
  text: string;
  thinking: string;
}

/** Names the draft of a turn (`a2.3`) or of a call (`a2.3.0`). */
export function streamKey(edictId: string, id: string): string {
  return `${edictId}/${id}`;
}

export interface Snapshot {
  session: Session;
  /** The unfinished memorials. Finished ones are fetched when opened. */
  memorials: Memorial[];
  /** The ids of the last completed memorials that changed files, the latest first. */
  delivering: string[];
}

/** The answer to `sync`: the events missed or, where that is not possible or not shorter, a snapshot. */
export interface Sync {
  seq: number;
  snapshot?: Snapshot;
  events?: CourtEvent[];
  drafts: Record<string, Draft>;
  /** The latest value of each notice. */
  notices: Record<string, unknown>;
}

/** The notice `court`. */
export interface CourtFacts {
  roster: RosterEntry[];
  traits: Record<string, Trait[]>;
  workspace: string;
  /** Why the journal cannot be written just now. */
  fault: Sentence | null;
}

export interface ServerMessages {
  /** Committed events in order of `seq`. */
  events(events: CourtEvent[]): void;
  /** Text to append to drafts, by key. A draft ends with the event that ends its turn or call. */
  deltas(deltas: Record<string, Draft>): void;
  /** State that is not journaled, such as a download's progress. */
  notice(topic: string, value: unknown): void;
  refused(error: ApiError['error']): void;
}

/** The socket only reads; every command is an HTTP call. The handshake carries `auth: { token }`. */
export interface ClientMessages {
  /** Send on every connect. Nothing flows before it. `after` is the last `seq` that the page has folded. */
  sync(request: { after?: number }, reply: (sync: Sync) => void): void;
}

export type ApiError = Shape<'Refusal'>;
export type ArchivePage = Shape<'ArchivePage'>;
export type Treasury = Shape<'Treasury'>;
