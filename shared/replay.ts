import type { Shape } from './answers/index.ts';

/** What a replay holds only when the user asks for it. Keys are not among them. */
export const EXTRAS = ['files', 'talk', 'tools', 'pictures', 'memories', 'paths'] as const;
export type Extra = (typeof EXTRAS)[number];

/** Stands where something is left out, in every language. */
export const LEFT_OUT = '[…]';

/** The most that a replay's file may weigh before its pictures. */
export const MAX_REPLAY_BYTES = 3_000_000;

/** The id of the element in which a replay's file keeps its recording. */
export const RECORDING_ELEMENT = 'recording';

export const replayName = (edictId: string): string => `memorial-${edictId}.html`;

export type Recording = Shape<'Recording'>;
export type ReplayContents = Shape<'ReplayContents'>;
