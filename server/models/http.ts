import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { fact } from '../../shared/facts/index.ts';
import { ModelError } from '../kernel/ports.ts';
import { brokenStream, type Headers, refusalOf, type Target, unreachable } from './failures.ts';
import { endpointOf, isLoopback, type Provider } from './provider.ts';

/** Far above any real reply; it stops a server that never ends. */
const MAX_REPLY_BYTES = 128 * 1024 * 1024;
const overgrown = (): ModelError => new ModelError('bad_request', fact('replyTooLarge'));

/** The kernel keeps the deadlines: a local model may read its prompt for minutes before the first byte. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
const direct = new Agent(PATIENT);
let proxied: Dispatcher | undefined;

/** Honours HTTPS_PROXY and NO_PROXY, except for this machine's own servers. */
export function dispatcherFor(url: URL): Dispatcher {
  if (isLoopback(url)) return direct;
  proxied ??= new EnvHttpProxyAgent(PATIENT);
  return proxied;
}

/** The same response, with a body that fails once it has passed the limit. `onBytes` hears of pings and comments too. */
export function bounded(response: Response, onBytes?: () => void): Response {
  let bytes = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward): void {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) throw overgrown();
      onBytes?.();
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(meter), response);
}

async function boundedText(body: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw overgrown();
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function headersFor({ kind, key }: Provider): Record<string, string> {
  const headers = { 'content-type': 'application/json', 'user-agent': 'vermilion' };
  if (!key) return headers;
  if (kind === 'anthropic') return { ...headers, 'x-api-key': key, 'anthropic-version': '2023-06-01' };
  return kind === 'gemini' ? { ...headers, 'x-goog-api-key': key } : { ...headers, authorization: `Bearer ${key}` };
}

/** GET, or POST when there is a body. */
export async function requestJson<Reply>(
  target: Target,
  path: string | URL,
  options: { body?: unknown; signal?: AbortSignal },
): Promise<Reply> {
  const url = typeof path === 'string' ? endpointOf(target.provider, path) : path;
  const { statusCode, headers, text } = await request(url, {
    dispatcher: dispatcherFor(url),
    method: options.body ? 'POST' : 'GET',
    headers: headersFor(target.provider),
    body: options.body ? JSON.stringify(options.body) : undefined,
    signal: options.signal,
  })
    .then(async (response) => ({ ...response, text: await boundedText(response.body) }))
    .catch((error) => Promise.reject(error instanceof ModelError ? error : unreachable(target.provider, error)));
  try {
    if (statusCode === 200) return JSON.parse(text) ?? {};
  } catch {
    // Such as a web page at a wrong address, which the refusal explains.
  }
  throw refusalOf(target, statusCode, headers, text);
}

export interface EventRequest {
  url: URL;
  body: string;
  signal: AbortSignal;
  /** Takes the data of each server-sent event, or the whole body of a plain JSON reply. True ends the reading. */
  onData(data: string): boolean;
  /** Any bytes are a sign of life: servers send comments while a model thinks or a request waits its turn. */
  onBytes(): void;
}

/** Reads straight from undici's callbacks: streams and promises per chunk would cost more than all the rest. */
export function postForEvents(target: Target, { url, body, signal, onData, onBytes }: EventRequest): Promise<void> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const decoder = new StringDecoder();
    let controller: Dispatcher.DispatchController | undefined;
    let status = 0;
    let headers: Headers = {};
    let streaming = false;
    let settled = false;
    let whole = '';
    let bytes = 0;

    const settle = (error?: Error): void => {
      if (settled) return;
      settled = true;
      signal.removeEventListener('abort', onAbort);
      if (!error) resolve();
      else {
        reject(error);
        controller?.abort(error);
      }
    };
    const onAbort = (): void => settle(signal.reason);
    const deliver = (data: string): void => {
      try {
        if (!settled && data && onData(data)) settle();
      } catch (error) {
        settle(error instanceof ModelError ? error : brokenStream(target.provider));
      }
    };
    const parser = createParser({ onEvent: (event) => deliver(event.data) });

    signal.addEventListener('abort', onAbort);
    dispatcherFor(url).dispatch(
      {
        origin: url.origin,
        path: url.pathname + url.search,
        method: 'POST',
        headers: headersFor(target.provider),
        body,
      },
      {
        onRequestStart(started): void {
          controller = started;
          if (signal.aborted) started.abort(signal.reason);
        },
        onResponseStart(_, statusCode, responseHeaders): void {
          status = statusCode;
          headers = responseHeaders;
          streaming = status === 200 && !/^(application\/json|text\/html)/.test(String(headers['content-type']));
        },
        onResponseData(_, chunk): void {
          onBytes();
          bytes += chunk.length;
          if (bytes > MAX_REPLY_BYTES) settle(overgrown());
          else if (streaming) parser.feed(decoder.write(chunk));
          else whole += decoder.write(chunk);
        },
        onResponseEnd(): void {
          if (streaming) parser.feed('\n\n');
          else if (status === 200 && /^\s*\{/.test(whole)) deliver(whole);
          else settle(refusalOf(target, status, headers, whole));
          settle();
        },
        onResponseError(_, error): void {
          settle(status === 0 ? unreachable(target.provider, error) : brokenStream(target.provider));
        },
      },
    );
  });
}
