import { z } from 'zod';
import { telegramSchema, webhookSchema } from '../settings/channels.ts';
import { count, problem, text } from './common.ts';

export const channelShapes = {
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
