import { z } from 'zod';
import { address } from './integrations.ts';
import { variableNameSchema } from './providers.ts';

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

export const channelSettings = {
  telegram: telegramSchema.optional(),
  webhook: webhookSchema.optional(),
};

export type TelegramSettings = z.infer<typeof telegramSchema>;
export type WebhookSettings = z.infer<typeof webhookSchema>;
export type TidingType = z.infer<typeof tidingTypeSchema>;
