import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { waitFor } from '../support/harness.ts';

export const BOT_TOKEN = '123456:loopback-token-for-tests';

/** Telegram's Bot API on loopback, with its documented limits. What it would refuse is kept in `faults`. */
export async function startBotApi() {
  const arrivals = new EventEmitter();
  let updates = [];
  let lastId = 100;
  const state = { sent: [], toasts: [], faults: [] as string[], refusals: [] as object[], attempts: [] as number[] };

  /** Holds back the answer to a message that the chat already shows. */
  const slowness: { until?: (text: string) => unknown } = {};

  /** By id. */
  const files = new Map<string, Uint8Array>();

  const refuse = (description: string) => {
    state.faults.push(description);
    return { ok: false, error_code: 400, description };
  };
  const methods = {
    getMe: () => ({ result: { id: 123456, is_bot: true, first_name: 'Court', username: 'court_bot' } }),
    async getUpdates({ offset = 0 }) {
      updates = updates.filter(({ update_id }) => update_id >= offset);
      if (updates.length === 0) await once(arrivals, 'update');
      return { result: updates };
    },
    sendMessage(body) {
      state.attempts.push(Date.now());
      const buttons = body.reply_markup?.inline_keyboard.flat() ?? [];
      if (state.refusals.length > 0) return { ok: false, ...state.refusals.shift() };
      if (!body.text.trim()) return refuse('Bad Request: message text is empty');
      if (body.text.length > 4096) return refuse('Bad Request: message is too long');
      if (!body.text.isWellFormed()) return refuse('Bad Request: text must be encoded in UTF-8');
      if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64))
        return refuse('Bad Request: BUTTON_DATA_INVALID');
      const message = { ...body, buttons, message_id: ++lastId, chat: { id: body.chat_id, type: 'private' } };
      state.sent.push(message);
      return { result: message };
    },
    getFile({ file_id }) {
      if (!files.has(file_id)) return refuse('Bad Request: invalid file_id');
      if (files.get(file_id).length > 20 * 2 ** 20) return refuse('Bad Request: file is too big');
      return { result: { file_id, file_path: `photos/${file_id}` } };
    },
    answerCallbackQuery({ text }) {
      if (text.length > 200) return refuse('Bad Request: MESSAGE_TOO_LONG');
      state.toasts.push(text);
      return { result: true };
    },
    editMessageReplyMarkup({ message_id }) {
      state.sent.find((message) => message.message_id === message_id).cleared = true;
      return { result: true };
    },
  };
  const server = createServer(async (request, response) => {
    const file = files.get(request.url?.replace(`/file/bot${BOT_TOKEN}/photos/`, ''));
    if (file) return void response.end(file);
    const [, token, method] = /^\/bot([^/]*)\/(\w+)$/.exec(request.url ?? '') ?? [];
    const body = await json(request).catch(() => ({}));
    const answer = {
      ok: true,
      ...(token === BOT_TOKEN
        ? await methods[method](body)
        : { ok: false, error_code: 401, description: 'Unauthorized' }),
    };
    if (method === 'sendMessage') await slowness.until?.(body.text);
    response.writeHead(answer.error_code ?? 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function push(update: object) {
    updates.push({ update_id: ++lastId, ...update });
    arrivals.emit('update');
  }
  return Object.assign(state, {
    slowness,
    /** As a message describes a file. */
    upload(bytes: Uint8Array, more = {}) {
      files.set(`file${++lastId}`, bytes);
      return { file_id: `file${lastId}`, file_size: bytes.length, ...more };
    },
    apiRoot: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    write: (chat: number, text: string | undefined, more = {}) =>
      push({
        message: { message_id: ++lastId, chat: { id: chat, type: 'private' }, from: { id: chat }, text, ...more },
      }),
    press: (chat: number, message, label: string) =>
      push({
        callback_query: {
          id: String(++lastId),
          from: { id: chat },
          message: { message_id: message.message_id, chat: { id: chat, type: 'private' } },
          data: message.buttons.find(({ text }) => text === label).callback_data,
        },
      }),
    /** The first message sent that holds `text`. */
    received: (text: string) => waitFor(() => state.sent.find((message) => message.text.includes(text)), `"${text}"`),
    /** Resolves once the bot has taken every update. */
    drained: () => waitFor(() => updates.length === 0),
    close: () => server.close().closeAllConnections(),
  });
}
