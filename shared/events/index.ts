import type { z } from 'zod';
import type { stampSchema } from '../answers/events.ts';
import { coreEvents } from './core.ts';
import { outcomeEvents } from './outcome.ts';
import { protocolEvents } from './protocol.ts';
import { reviewEvents } from './review.ts';
import { toolEvents } from './tools.ts';
import { vaultEvents } from './vault.ts';
import { webEvents } from './web.ts';

/** The payload of each event type. The page imports only types from here, which keeps zod out of its bundle. */
export const eventSchemas = {
  ...coreEvents,
  ...outcomeEvents,
  ...toolEvents,
  ...webEvents,
  ...vaultEvents,
  ...reviewEvents,
  ...protocolEvents,
};

export type EventType = keyof typeof eventSchemas;
export type Payload<Type extends EventType> = z.infer<(typeof eventSchemas)[Type]>;

export interface EventOf<Type extends EventType> extends z.infer<typeof stampSchema> {
  type: Type;
  payload: Payload<Type>;
}

export type CourtEvent = { [Type in EventType]: EventOf<Type> }[EventType];
