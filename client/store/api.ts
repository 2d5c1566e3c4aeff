import { AS_FACTS, fact, type Sentence } from '../../shared/facts/index.ts';
import { type AnswerOf, type Args, type ArgsThen, type RouteId, requestOf } from '../../shared/routes/index.ts';
import type { ApiError } from '../../shared/wire.ts';
import { messages } from '../i18n/index.ts';
import { translate } from '../i18n/words.ts';
import { courtStore } from './court.ts';
import { preferences } from './preferences.ts';

const t = messages({
  unreachable: [
    'The server cannot be reached. Check that Vermilion is running.',
    '无法连接服务器，请确认 Vermilion 正在运行。',
    '無法連線至伺服器，請確認 Vermilion 正在執行。',
  ],
});

export class RequestError extends Error {
  readonly code: string;
  readonly sentence: Sentence;

  constructor({ code, message, facts }: ApiError['error']) {
    super(translate(facts?.message ?? message));
    this.code = code;
    this.sentence = facts?.message ?? message;
  }
}

/** Calls the server with the token. A `Blob` goes as it is, any other body as JSON. Throws `RequestError`. */
export async function request(
  { method, url, body }: ReturnType<typeof requestOf>,
  signal?: AbortSignal,
): Promise<Response> {
  const recorded = courtStore.getState().recording?.answer(url);
  if (recorded) return recorded;
  const bytes = body instanceof Blob;
  const response = await fetch(url, {
    method,
    signal,
    headers: {
      ...AS_FACTS,
      authorization: `Bearer ${preferences.getState().token}`,
      ...(body !== undefined && { 'content-type': bytes ? 'application/octet-stream' : 'application/json' }),
    },
    body: bytes ? body : JSON.stringify(body),
  }).catch(() => {
    throw new RequestError({ code: 'unreachable', message: t('unreachable') });
  });
  if (response.ok) return response;
  // A proxy in front of the server answers in its own format.
  const refusal: Partial<ApiError> | null = await response.json().catch(() => null);
  const plain = { code: 'http', message: translate(fact('proxyAnswered', { status: response.status })) };
  throw new RequestError(refusal?.error ?? plain);
}

export async function api<Id extends RouteId>(
  id: Id,
  ...[args, signal]: ArgsThen<Id, [AbortSignal]>
): Promise<AnswerOf<Id>> {
  return (await request(requestOf(id, args), signal as AbortSignal | undefined)).json();
}

/** A plain link cannot carry the token. */
export async function download<Id extends RouteId>(id: Id, args: Args<Id>, name: string): Promise<void> {
  const content = await (await request(requestOf(id, args))).blob();
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(content), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The page's own errors are plain ones, and in its language already. Any other kind is the browser's. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return error instanceof Error && error.name === 'Error' ? text : translate(fact('foreignWords', { text }));
}
