import type { ModelErrorKind } from '../../shared/events/core.ts';

/** The lead, a minister, another minister, clerk. */
export const MAX_DEPTH = 3;

/** Unfinished edicts are held in memory and sent to each page that connects. */
export const MAX_UNFINISHED = 5000;
/** Their texts together, in characters. */
export const MAX_UNFINISHED_LENGTH = 50_000_000;

/** More calls than this in one reply come from a model that is stuck. */
export const MAX_CALLS_IN_TURN = 100;

export const DEFAULT_TOOL_TIMEOUT_MS = 120_000;

/** How often a model call is tried, by the kind of failure. Any other kind needs the user, so trying again is waste. */
export const ATTEMPTS: Partial<Record<ModelErrorKind, number>> = {
  rate_limited: 8,
  server_error: 4,
  context_too_long: 4,
  broken_stream: 3,
  unreachable: 3,
  timeout: 2,
};
export const FIRST_RETRY_MS = 500;
export const LONGEST_BACKOFF_MS = 30_000;
/** A provider that asks for a longer wait has run out of quota, which the user should hear at once. */
export const LONGEST_RETRY_AFTER_MS = 15 * 60_000;
/** One model call may take this long, or the edict's whole budget of time if that is more. */
export const LONGEST_CALL_MINUTES = 240;

/** The share of the window at which the context is compacted. The rest is room for the answer. */
export const COMPACT_AT = 0.75;
/** The share of the window that stays word for word. */
export const KEEP_AFTER_COMPACTION = 0.25;
/** The emperor's latest messages that outlive compaction, beside the brief. */
export const PINNED_MESSAGES = 8;

/** Among the last `LOOP_WINDOW` turns: how many alike earn a warning, and how many end the assignment. */
export const LOOP_WINDOW = 12;
export const LOOP_WARNING = 3;
export const LOOP_LIMIT = 5;
/** Empty or cut-off answers in a row that are asked for again. */
export const ANSWER_NUDGES = 2;

/** Whoever gets a part is shown this much of the edict. A longer one is offered to them as a tool. */
export const LONG_EDICT = 4000;

/** Finished memorials kept in memory, so that polling one does not fold it again. */
export const RECENT_MEMORIALS = 64;
export const COMMIT_RETRY_MS = 1000;
/** How long a shutdown lets changing calls finish, so that their outcome is known. */
export const SHUTDOWN_GRACE_MS = 3000;
/** The end of a draft that is kept for pages which connect late. */
export const DRAFT_LENGTH = 64_000;
