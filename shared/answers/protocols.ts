import { z } from 'zod';
import { protocolSchema } from '../events/protocol.ts';
import { sentence } from '../events/strings.ts';
import { count, text, texts } from './common.ts';

const finding = z.object({
  severity: z.enum(['error', 'warning']),
  file: text,
  line: count.optional().describe("Absent when the fault is the whole file's"),
  cause: sentence,
  ignored: z.boolean().optional().describe('Something that the file says has no effect'),
});

const shelved = z.object({ id: text.describe('What an edict names it by'), origin: z.enum(['shipped', 'own']) });

export const protocolShapes = {
  Protocol: protocolSchema,
  Finding: finding,
  CheckedProtocol: z
    .object({ protocol: protocolSchema.optional(), findings: z.array(finding) })
    .describe('There is no `protocol` while there is an error'),
  ProtocolEntry: shelved.extend({
    name: text,
    description: text,
    hats: texts,
    error: sentence.optional().describe('The first error, if it cannot be run'),
  }),
  ProtocolText: shelved.extend({ text }),
  Emitted: z.object({ edict: text, takers: texts.describe('The hats that take the topic') }),
};
