import { z } from 'zod';
import { riskSchema } from '../events/core.ts';
import { coded } from '../facts/index.ts';
import { variableNameSchema } from './providers.ts';

/** No double or trailing underscore, so that `mcp__NAME__*` matches the tools of one server alone. */
export const programNameSchema = z
  .string()
  .max(32)
  .regex(/^[A-Za-z0-9]+([_-][A-Za-z0-9]+)*$/, 'expected letters and digits, joined by single - or _');

export const titleSchema = z.string().regex(/^(?!__proto__$)\S(.{0,78}\S)?$/, coded('expectedTitle'));

const word = z.preprocess(
  (value) => (Number.isSafeInteger(value) || typeof value === 'boolean' ? String(value) : value),
  z.string('expected text; put it in quotes'),
);
const words = z.record(z.string(), word);
const address = z.string().regex(/^(https?:\/\/\S|\$\{)/i, 'expected an address that starts with http:// or https://');
const text = z.string().refine((value) => value.trim() !== '', 'is empty');

export const mcpServerSchema = z
  .strictObject({
    type: z.enum(['stdio', 'http', 'streamable-http', 'streamableHttp', 'sse']).optional(),
    command: z.string().trim().min(1).optional(),
    args: z.array(word).optional(),
    env: words.optional(),
    cwd: z.string().optional(),
    url: address.optional(),
    headers: words.optional(),
    envFile: z.string().optional(),
    /** For a service that registers no apps by itself. */
    oauth: z.strictObject({ clientId: word, clientSecret: word, scope: word }).partial().optional(),
    enabledTools: z.array(z.string()).optional(),
    disabledTools: z.array(z.string()).optional(),
    disabled: z.boolean().optional(),
    /** Of every tool that `toolRisks` does not name. High unless given. */
    risk: riskSchema.optional(),
    toolRisks: z.record(z.string(), riskSchema).optional(),
    timeoutSeconds: z.number().positive().max(86_400).optional(),
  })
  .refine((server) => !server.command !== !server.url, 'expected either a command or a url');

export const agentSchema = z.strictObject({
  command: z.string().trim().min(1),
  args: z.array(word).optional(),
  env: words.optional(),
  /** The ACP session mode. Unless given, the one in which the agent asks first. */
  mode: z.string().min(1).optional(),
  /** Where it keeps its login and settings, which it may write to from the sandbox. The usual agents' are known. */
  folders: z.array(z.string().min(1)).optional(),
  /** Turns at once. */
  concurrency: z.int().positive().optional(),
});

export const templateSchema = z.strictObject({
  text,
  official: z.string().optional(),
  protocol: z.string().optional(),
  workspace: z.string().optional(),
});

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const scheduleSchema = templateSchema.extend({
  cron: z.string().trim().min(1).max(200),
  /** The server's own unless given. */
  timeZone: z.string().refine(isTimeZone, coded('expectedTimeZone')).optional(),
  /** What becomes of the runs that fell due while the server was off. `once` unless given. */
  missed: z.enum(['once', 'skip']).optional(),
  paused: z.boolean().optional(),
});

export const telegramSchema = z.strictObject({
  tokenEnv: variableNameSchema.default('TELEGRAM_BOT_TOKEN'),
  /** Ids of the paired private chats. */
  chats: z.array(z.int().positive()).default([]),
  /** `own`: only to edicts from Telegram or a schedule. */
  replies: z.enum(['own', 'all']).default('own'),
  /** For a Bot API server of one's own. */
  apiRoot: z.url({ protocol: /^https?$/ }).optional(),
});

export const tidingTypeSchema = z.enum(['approval.requested', 'question.asked', 'edict.paused', 'edict.finished']);

export const webhookSchema = z.strictObject({
  url: address,
  secretEnv: variableNameSchema.default('WEBHOOK_SECRET'),
  format: z.enum(['json', 'slack', 'discord']).default('json'),
  /** All of them unless given. */
  events: z.array(tidingTypeSchema).optional(),
});

export const reachSettings = {
  mcpServers: z.record(programNameSchema, mcpServerSchema).default({}),
  agents: z.record(programNameSchema, agentSchema).default({}),
  templates: z.record(titleSchema, templateSchema).default({}),
  schedules: z.record(titleSchema, scheduleSchema).default({}),
  telegram: telegramSchema.optional(),
  webhook: webhookSchema.optional(),
};

export type McpServerSettings = z.infer<typeof mcpServerSchema>;
export type Template = z.infer<typeof templateSchema>;
export type Schedule = z.infer<typeof scheduleSchema>;
export type TelegramSettings = z.infer<typeof telegramSchema>;
export type WebhookSettings = z.infer<typeof webhookSchema>;
export type TidingType = z.infer<typeof tidingTypeSchema>;
