import { z } from 'zod';
import { EXTRAS } from '../replay.ts';
import type { Trait } from '../tools.ts';
import { count, text, texts } from './common.ts';
import { eventShapes } from './events.ts';

const recording = z.object({
  included: z.array(z.enum(EXTRAS)),
  events: z.array(eventShapes.Event),
  roster: z.array(z.object({ id: text, name: text.optional(), look: text.optional() })),
  traits: z.record(text, z.array(text as z.ZodType<Trait>)),
  answers: z.record(text, z.unknown()).describe('By URL, what the API answers about its files. Bytes are a data URL'),
});

export const replayShapes = {
  Recording: recording,
  ReplayContents: z.object({
    bytes: count.describe('Of the whole file'),
    texts: texts.describe("Each text and file name in it, once. The court's own sentences are not listed"),
    pictures: texts.describe('Data URLs'),
    recording,
  }),
};
