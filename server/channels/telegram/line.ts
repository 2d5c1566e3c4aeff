import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Api, GrammyError, HttpError } from 'grammy';
import type { InlineKeyboardButton } from 'grammy/types';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { oneAtATime, within } from '../../waiting.ts';
import { fetchOutside } from '../../web/outbound.ts';
import { persevere, Setback } from '../persevere.ts';

/** The Bot API's limit for one message. It counts characters, which are never more than UTF-16 units. */
export const MESSAGE_LENGTH = 4096;
/** Telegram asks for about one message a second in a chat, and lets short bursts pass. */
const PACE_MS = 1000;
const BURST = 3;
const SETTLE_MS = 3000;
const REQUEST_TIMEOUT_SECONDS = 60;

/** grammY's types name a polyfill; it runs with Node's own signal. */
export type ApiSignal = Parameters<Api['getMe']>[0];
export type Buttons = InlineKeyboardButton[][];

function fetchForGrammy(url: string, { method, headers, body, signal }: RequestInit): Promise<Response> {
  // The signal that grammY hands on is a polyfill's, which `fetch` refuses.
  const stop = new AbortController();
  signal?.addEventListener('abort', () => stop.abort());
  if (signal?.aborted) stop.abort();
  return fetchOutside(url, { method, headers, body, signal: stop.signal });
}

function translate(error: unknown): unknown {
  if (error instanceof HttpError) {
    // The inner error's message may hold the address, and so the token.
    const { cause } = error.error as { cause?: { code?: string } };
    return new Setback(fact('telegramUnreachable', { code: cause?.code ?? fact('noResponse') }));
  }
  if (!(error instanceof GrammyError)) return error;
  const { error_code: code, description, parameters } = error;
  if (code === 401 || code === 404) return new ToldError(fact('telegramTokenRefused'));
  if (code === 409) return new Setback(fact('telegramBotTaken', { text: description }));
  if (code === 429 || code >= 500) {
    return new Setback(
      fact('telegramSaid', { text: description }),
      parameters.retry_after && parameters.retry_after * 1000,
    );
  }
  return new ToldError(fact('telegramSaid', { text: description }));
}

/** The way to the Bot API: retried, paced and in order. This file loads grammY, so it is imported on first use. */
export class Line {
  private readonly api: Api;
  private readonly filesUrl: string;
  private readonly signal: AbortSignal;
  private readonly report: (problem?: Sentence) => void;
  private readonly inTurn = oneAtATime();
  /** When the messages sent so far would have been through, at the asked pace. */
  private clearAt = 0;

  constructor(token: string, apiRoot: string | undefined, signal: AbortSignal, report: (problem?: Sentence) => void) {
    const root = apiRoot?.replace(/\/+$/, '') ?? 'https://api.telegram.org';
    this.filesUrl = `${root}/file/bot${token}`;
    this.api = new Api(token, {
      apiRoot: root,
      timeoutSeconds: REQUEST_TIMEOUT_SECONDS,
      fetch: fetchForGrammy,
    });
    this.signal = signal;
    this.report = report;
  }

  async once<Result>(work: (api: Api, signal: ApiSignal) => Promise<Result>): Promise<Result> {
    try {
      return await work(this.api, this.signal as ApiSignal);
    } catch (error) {
      throw translate(error);
    }
  }

  async call<Result>(work: (api: Api, signal: ApiSignal) => Promise<Result>): Promise<Result> {
    let troubled = false;
    const result = await persevere(
      () => this.once(work),
      this.signal,
      (problem) => {
        troubled = true;
        this.report(problem);
      },
    );
    if (troubled) this.report();
    return result;
  }

  async download(id: string): Promise<Buffer> {
    const { file_path: path } = await this.call((api, signal) => api.getFile(id, signal));
    const signal = AbortSignal.any([this.signal, AbortSignal.timeout(REQUEST_TIMEOUT_SECONDS * 1000)]);
    const bytes = await fetchOutside(`${this.filesUrl}/${path}`, { signal })
      .then((response) => (response.ok ? response.arrayBuffer() : undefined))
      // The error's message may hold the address, and so the token.
      .catch(() => undefined);
    if (!bytes) throw new ToldError(fact('telegramFileWithheld'));
    return Buffer.from(bytes);
  }

  /** A chat shows a message before Telegram has told us its id. This waits a little for those under way. */
  async settled(): Promise<void> {
    const sent = this.inTurn(async () => {});
    await within(SETTLE_MS, sent);
    // Their senders note the ids first.
    await setImmediate();
  }

  /**
   * Returns the message's id. With no `parse_mode`, nothing in the text is markup; with no preview, Telegram fetches no
   * address that a model wrote.
   */
  send(chat: number, text: string, buttons?: Buttons): Promise<number> {
    const options = {
      link_preview_options: { is_disabled: true },
      reply_markup: buttons && { inline_keyboard: buttons },
    };
    return this.inTurn(async () => {
      this.clearAt = Math.max(this.clearAt, Date.now()) + PACE_MS;
      await sleep(Math.max(0, this.clearAt - BURST * PACE_MS - Date.now()), undefined, { signal: this.signal });
      return (await this.call((api, signal) => api.sendMessage(chat, text, options, signal))).message_id;
    });
  }
}
