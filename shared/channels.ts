import type { Shape } from './answers/index.ts';

export type TelegramView = Shape<'TelegramView'>;
export type WebhookView = Shape<'WebhookView'>;
