import { z } from 'zod';
import { riskSchema } from '../events/core.ts';
import { officialSettingsSchema } from '../settings/index.ts';
import { text, texts } from './common.ts';

const defaults = z
  .object({ work: text, instructions: text, tools: texts })
  .describe('What an official has where court.yaml is silent');

export const officialShapes = {
  OfficialSettings: officialSettingsSchema,
  OfficialDefaults: defaults,
  OfficialsView: z.object({
    officials: z.array(z.object({ id: text, settings: officialSettingsSchema, defaults })),
    tools: z.array(z.object({ name: text, risk: riskSchema })).describe('What can be granted, MCP tools aside'),
    appointee: defaults,
  }),
  Granted: officialSettingsSchema
    .pick({ skills: true, mcpServers: true })
    .describe('The list that was changed, as it now stands'),
};
