import { type Fact, fact, sentences } from '../../shared/facts/index.ts';
import { messageOf } from '../errors.ts';
import { ModelError } from '../kernel/ports.ts';
import { HIDDEN } from '../settings/keys.ts';
import type { Capacity } from './adapter.ts';
import type { Provider } from './provider.ts';

export type Headers = Record<string, string | string[] | undefined>;

/** Whom a request was for, and where to note a limit that a refusal reveals. */
export interface Target {
  provider: Provider;
  id: string;
  capacity?: Capacity;
}

const QUOTED_CHARS = 400;
const TOO_LONG =
  /context[_ ](length|size|window)|prompt is too long|input token count.{0,40}exceeds|maximum (model|prompt) length|request_too_large/i;
/** llama.cpp's field, then the wording of OpenAI, DeepSeek and vLLM, then Anthropic's. */
const STATED_WINDOW = /"n_ctx":\s*(\d+)|maximum context length is (\d+)|tokens > (\d+) maximum/;
/** Gemini refuses a key with a 400. */
const BAD_KEY = /API_KEY_INVALID|API key not valid/i;
const NO_MODEL =
  /model_not_found|invalid model|unknown model|supported API model names|\bmodels?\b.{0,120}(not[ _]found|not exist)|"model: /i;
/** OpenAI reports an empty account with a 429, which no waiting cures. */
const NO_CREDIT = /insufficient[_ ](quota|balance)|credit balance is too low/i;

/** The server's own sentence, from any of the usual error bodies. */
function sentenceOf(body: string): string {
  try {
    const parsed = [JSON.parse(body)].flat()[0];
    const said = parsed.error?.message ?? parsed.message ?? parsed.error ?? parsed.detail;
    // OpenRouter passes on the refusal of the vendor behind it.
    const behind = parsed.error?.metadata?.raw;
    if (typeof behind === 'string') return sentenceOf(behind);
    return typeof said === 'string' ? said : body;
  } catch {
    return /^\s*</.test(body) ? 'a web page' : body;
  }
}

function retryAfterMs(headers: Headers, body: string): number | undefined {
  const header = String(headers['retry-after'] ?? '');
  const waits = [
    Number(headers['retry-after-ms']),
    header ? Number(header) * 1000 : Number.NaN,
    Date.parse(header) - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

function keyAdvice({ name, key, apiKeyEnv: variable }: Provider): Fact {
  return variable ? fact(key ? 'keyRefused' : 'keyWanted', { name, variable }) : fact('keyUnnamed', { name });
}

/** Classifies an error reply, and says what to change. */
export function refusalOf(target: Target, status: number, headers: Headers, body: string): ModelError {
  const { provider, id, capacity } = target;
  const { name } = provider;
  const sentence = sentenceOf(body).trim();
  const quoted = (provider.key ? sentence.replaceAll(provider.key, HIDDEN) : sentence).slice(0, QUOTED_CHARS);
  const refusal = (kind: ModelError['kind'], what: Fact): ModelError =>
    new ModelError(kind, sentences(what, `(${status}${quoted && `: ${quoted}`})`), retryAfterMs(headers, body));

  // Vendors echo part of a refused key, so their sentence is left out.
  if (status === 401 || BAD_KEY.test(body)) {
    return new ModelError('bad_key', sentences(keyAdvice(provider), `(${status})`));
  }
  if (status === 402 || NO_CREDIT.test(body)) return refusal('bad_key', fact('noCredit', { name }));
  if (status === 429) return refusal('rate_limited', fact('rateLimited', { name }));
  if (status === 413 || TOO_LONG.test(body)) {
    const stated = STATED_WINDOW.exec(body)?.slice(1).find(Boolean);
    if (stated && capacity) capacity.contextWindow = Number(stated);
    return refusal('context_too_long', fact('contextTooLong', { name, model: id }));
  }
  if (status < 500 && NO_MODEL.test(body)) {
    return refusal('unknown_model', fact('unknownModel', { name, model: id }));
  }
  if (status === 403) return refusal('bad_key', fact('accessDenied', { name }));
  if (status === 408 || status >= 500) return refusal('server_error', fact('providerFault', { name }));
  if (status < 400 || status === 404 || status === 405) {
    return refusal('bad_request', fact('noModelApi', { name, address: addressOf(provider) }));
  }
  return refusal('bad_request', fact('requestRefused', { name }));
}

function addressOf({ baseUrl }: Provider): string {
  return baseUrl.replace(/\?.*/, '');
}

export function unreachable(provider: Provider, error: unknown): ModelError {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const reason = (cause as NodeJS.ErrnoException).code ?? messageOf(cause);
  return new ModelError(
    'unreachable',
    fact('providerUnreachable', { name: provider.name, address: addressOf(provider), code: reason }),
  );
}

export function brokenStream(provider: Provider): ModelError {
  return new ModelError('broken_stream', fact('brokenStream', { name: provider.name }));
}
