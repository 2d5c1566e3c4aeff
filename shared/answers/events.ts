import { z } from 'zod';
import { callUsageSchema, requestedCallSchema } from '../events/core.ts';
import { type CourtEvent, type EventType, eventSchemas } from '../events/index.ts';
import { count, text, time } from './common.ts';

/** What every event has beside its type and payload. */
export const stampSchema = z.object({
  seq: count,
  id: text,
  edictId: text.nullable().describe('Null for events of the whole court'),
  source: text.describe("`emperor`, `kernel` or an official's id"),
  parent: text.nullable().describe('The id of the event that caused this one'),
  at: time,
});

/** `edict_issued` is described as `EdictIssuedEvent`. */
export function eventShapeName(type: string): string {
  return `${type.replaceAll(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}Event`;
}

const eventType = z.enum(Object.keys(eventSchemas) as EventType[]);

/** The members of `Event`, by their names. No route answers one type alone. */
export const eventKinds = Object.fromEntries(
  eventType.options.map((type) => [
    eventShapeName(type),
    stampSchema.extend({ type: z.literal(type), payload: eventSchemas[type] }),
  ]),
);

export const eventShapes = {
  Event: z.xor(Object.values(eventKinds)) as z.ZodType as z.ZodType<CourtEvent>,
  EventType: eventType,
  EventLines: text.describe('One `Event` as JSON on each line. Empty lines keep the connection alive'),
  Ancestor: stampSchema.extend({ type: eventType, gist: text.describe('One line about the event') }),
  CallUsage: callUsageSchema,
  RequestedCall: requestedCallSchema,
};
