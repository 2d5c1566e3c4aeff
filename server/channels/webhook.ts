import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { fact, type Sentence } from '../../shared/facts/index.ts';
import type { WebhookSettings } from '../../shared/settings/channels.ts';
import type { Court } from '../court.ts';
import { CourtError, causeOf, ToldError } from '../errors.ts';
import { englishJson } from '../gateway/english.ts';
import type { Keys } from '../settings/keys.ts';
import { expand } from '../settings/variables.ts';
import { causeOf as networkCauseOf } from '../web/faults.ts';
import { fetchOutside } from '../web/outbound.ts';
import { persevere, Setback } from './persevere.ts';
import { Courier } from './tidings/courier.ts';
import { speak, splitText, wordingOf } from './tidings/wording.ts';
import { whileConfigured } from './while-configured.ts';

const TIMEOUT_MS = 15_000;
const SECRET_PREFIX = 'whsec_';
const URL_VARIABLE = 'WEBHOOK_URL';
const STOWED_URL = `\${${URL_VARIABLE}}`;
const TEXT_LENGTH = { json: Number.POSITIVE_INFINITY, slack: 3500, discord: 1900 };

interface Letter {
  id: string;
  type: string;
  at: number;
  text: string;
  data: object;
}

function bodyOf({ type, at, text, data }: Letter, format: WebhookSettings['format']): object {
  const [start = '', rest] = splitText(text, TEXT_LENGTH[format]);
  const short = rest ? `${start}\n${speak()('cut')}` : start;
  // No mention and no link preview: a preview would fetch an address that a model wrote.
  if (format === 'discord') return { content: short, allowed_mentions: { parse: [] }, flags: 4 };
  if (format === 'json') return { type, timestamp: new Date(at).toISOString(), text, data };
  const escaped = short.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return { text: escaped, mrkdwn: false, unfurl_links: false, unfurl_media: false };
}

/** The Standard Webhooks headers. */
function signedHeaders(secret: string, id: string, now: number, body: string): Record<string, string> {
  const key = secret.startsWith(SECRET_PREFIX) ? Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64') : secret;
  const timestamp = String(Math.floor(now / 1000));
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

async function post(webhook: WebhookSettings, keys: Keys, letter: Letter, signal?: AbortSignal): Promise<void> {
  const secret = keys.get(webhook.secretEnv);
  if (!secret) throw new ToldError(fact('webhookUnsigned', { variable: webhook.secretEnv }));
  const body = englishJson(bodyOf(letter, webhook.format));
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetchOutside(new URL(expand(webhook.url, keys)), {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...signedHeaders(secret, letter.id, Date.now(), body) },
    body,
    redirect: 'manual',
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  }).catch((error) => {
    throw new Setback(fact('webhookUnreachable', { cause: networkCauseOf(error) }));
  });
  await response.body?.cancel();
  if (response.ok) return;
  const problem = fact('webhookAnswered', { code: response.status });
  if (response.status < 500 && response.status !== 429 && response.status !== 408) throw new ToldError(problem);
  throw new Setback(problem, Math.min(Number(response.headers.get('retry-after')), 3600) * 1000 || undefined);
}

export function installWebhook(court: Court, changed: () => void): void {
  const { api, settings } = court;
  const { keys } = settings;
  let courier: Courier | undefined;
  let problem: Sentence | undefined;
  const report = (latest?: Sentence): void => {
    problem = latest && settings.redacted(latest);
    changed();
  };

  whileConfigured(
    court,
    () => settings.current.webhook,
    (signal) => {
      const webhook = settings.current.webhook as WebhookSettings;
      report();
      courier = new Courier(
        court,
        'webhook',
        {
          report,
          async deliver(tiding) {
            const { id, type, at, ...data } = tiding;
            if (webhook.events?.includes(type) === false) return;
            const text = wordingOf(tiding, speak());
            const letter = { id: `msg_${data.edict.id}_${id}`, type, at, text, data };
            await persevere(() => post(webhook, keys, letter, signal), signal, report);
            report();
          },
        },
        signal,
      );
    },
  );

  api.handle('getWebhook', () => {
    const { webhook } = settings.current;
    return webhook ? { settings: webhook, waiting: courier?.waiting ?? 0, problem } : { waiting: 0 };
  });
  api.handle('saveWebhook', ({ body }) => {
    const secret = keys.get(body.secretEnv) ? undefined : SECRET_PREFIX + randomBytes(32).toString('base64');
    // A chat tool's address is itself the password to the channel.
    const stowed = body.format !== 'json' && !body.url.includes('${');
    settings.edit([{ path: ['webhook'], value: stowed ? { ...body, url: STOWED_URL } : body }]);
    if (stowed) settings.setKey(URL_VARIABLE, body.url);
    if (secret) settings.setKey(body.secretEnv, secret);
    return { secret };
  });
  api.handle('deleteWebhook', () => {
    const { webhook } = settings.current;
    settings.edit([{ path: ['webhook'] }]);
    if (webhook) settings.setKey(webhook.secretEnv, null);
    if (webhook?.url === STOWED_URL) settings.setKey(URL_VARIABLE, null);
  });
  api.handle('testWebhook', async () => {
    const { webhook } = settings.current;
    if (!webhook) throw new CourtError('conflict', fact('noWebhook'));
    const letter = {
      id: `msg_${randomUUID()}`,
      type: 'test',
      at: Date.now(),
      text: 'A test from Vermilion.',
      data: {},
    };
    await post(webhook, keys, letter).catch((error) => {
      throw new CourtError('unavailable', settings.redacted(causeOf(error)));
    });
  });
}
