import type { coreEvents } from '../../shared/events/core.ts';
import type { EventOf, EventType, Payload } from '../../shared/events/index.ts';
import type { Memorial } from '../../shared/memorial.ts';
import type { Attribution } from './attribution.ts';
import type { Kernel } from './kernel.ts';

/** A feature records its own events, and these few of the kernel's. Turns, calls and decisions are the kernel's alone. */
type Recordable =
  | Exclude<EventType, keyof typeof coreEvents>
  | 'edict_paused'
  | 'guidance_given'
  | 'assignment_retried'
  | 'message_delivered'
  | 'question_asked'
  | 'official_slept'
  | 'official_woke';

/** All that a feature gets of the kernel. */
export interface Handle
  extends Pick<
    Kernel,
    // Joining in.
    | 'use'
    | 'addTool'
    | 'removeTool'
    | 'subscribe'
    | 'reportHandlerError'
    // Reading.
    | 'memorial'
    | 'require'
    | 'inMemory'
    | 'stored'
    | 'session'
    | 'working'
    | 'fault'
    | 'until'
    | 'roleOf'
    | 'equipmentOf'
    | 'toolNamed'
    // Acting.
    | 'commands'
    | 'open'
    | 'deliver'
    | 'order'
    | 'bringLate'
    | 'giveUp'
    | 'close'
    | 'finish'
    | 'consult'
    | 'touch'
    | 'erase'
    | 'redact'
    // Waiting for the disk.
    | 'durable'
    | 'eventuallyDurable'
    | 'refuseIfFaulty'
    | 'onFault'
  > {
  /** The unfinished memorials. */
  readonly live: ReadonlyMap<string, Memorial>;
  record<Type extends Recordable>(
    of: Memorial | null,
    type: Type,
    payload: Payload<Type>,
    given?: Partial<Attribution>,
  ): EventOf<Type>;
}
