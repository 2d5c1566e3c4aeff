import { z } from 'zod';
import { riskSchema } from '../events/core.ts';
import { sentence } from '../events/strings.ts';
import { telegramSchema, webhookSchema } from '../settings/channels.ts';
import { officialSettingsSchema } from '../settings/index.ts';
import { agentSchema, mcpServerSchema } from '../settings/integrations.ts';
import { scheduleSchema, templateSchema } from '../settings/routines.ts';
import { count, text, texts, time } from './common.ts';

const problem = sentence.optional().describe('Why it does not work just now');

const defaults = z
  .object({ work: text, instructions: text, tools: texts })
  .describe('What an official has where court.yaml is silent');

const scheduleRun = z.object({
  at: time,
  edictId: text.optional(),
  problem: sentence.optional().describe('Why no edict was issued'),
});

const skill = z.object({ name: text, description: text });

export const reachShapes = {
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

  McpServerSettings: mcpServerSchema,
  McpServerView: z.object({
    name: text,
    settings: mcpServerSchema,
    state: z.enum(['idle', 'connecting', 'connected', 'failed']),
    problem,
    signIn: z.enum(['needed', 'done']).optional(),
    tools: z.array(z.object({ name: text, description: text, risk: riskSchema, readOnly: z.boolean() })),
  }),
  SignIn: z.object({ url: text.describe('Where to send the browser') }),
  AddedServers: z.object({ names: texts }),

  AgentSettings: agentSchema,
  AgentView: z.object({ name: text, settings: agentSchema }),
  CheckedAgent: z.object({ agent: text.describe('What the agent calls itself, with its version') }),

  SkillView: skill.extend({ bundled: z.boolean(), problem }),
  SkillText: skill.extend({ body: text, files: texts }),
  InstalledSkills: z.object({ installed: texts, skipped: z.array(z.object({ path: text, reason: text })) }),

  Template: templateSchema,
  TemplateView: z.object({ name: text, settings: templateSchema }),
  Schedule: scheduleSchema,
  ScheduleRun: scheduleRun,
  ScheduleView: z.object({
    name: text,
    settings: scheduleSchema,
    next: time.optional(),
    last: scheduleRun.optional(),
    problem,
  }),

  TelegramSettings: telegramSchema,
  TelegramView: z.object({
    settings: telegramSchema.optional(),
    bot: text.optional().describe("The bot's user name, once Telegram has accepted the token"),
    problem,
  }),
  Pairing: z.object({ code: text, link: text }),

  WebhookSettings: webhookSchema,
  WebhookView: z.object({ settings: webhookSchema.optional(), waiting: count, problem }),
  WebhookSecret: z.object({ secret: text.optional().describe('Present only when it was made just now') }),
};
