import { type AnswerOf, type Args, type ArgsThen, type RouteId, requestOf } from '../../shared/routes/index.ts';
import type { ApiError } from '../../shared/wire.ts';
import { translate } from '../i18n/court.ts';
import { messages, say, type Text } from '../i18n/index.ts';
import { preferences } from './preferences.ts';

const t = messages({
  unreachable: [
    'The server cannot be reached. Check that Vermilion is running.',
    '无法连接服务器，请确认 Vermilion 正在运行。',
    '無法連線至伺服器，請確認 Vermilion 正在執行。',
  ],
});

/** By the server's code. It leads a refusal whose wording the page does not know. */
const REFUSALS: Record<string, Text> = {
  bad_input: ['{message}', '输入有误：{message}', '輸入有誤：{message}'],
  unauthorized: ['{message}', '访问令牌无效：{message}', '存取權杖無效：{message}'],
  forbidden: ['{message}', '不允许这样做：{message}', '不允許這樣做：{message}'],
  not_found: ['{message}', '找不到：{message}', '找不到：{message}'],
  conflict: ['{message}', '现在无法办理：{message}', '現在無法辦理：{message}'],
  too_large: ['{message}', '内容太大：{message}', '內容太大：{message}'],
  too_many: ['{message}', '数量太多：{message}', '數量太多：{message}'],
  unavailable: ['{message}', '暂时不可用：{message}', '暫時無法使用：{message}'],
};

export class RequestError extends Error {
  readonly code: string;

  constructor({ code, message }: ApiError['error']) {
    const known = translate(message);
    const lead = REFUSALS[code];
    super(known === message && lead ? say(lead, { message }) : known);

    this.code = code;
  }
}

/** Calls the server with the token. A `Blob` goes as it is, any other body as JSON. Throws `RequestError`. */
export async function request(
  { method, url, body }: ReturnType<typeof requestOf>,
  signal?: AbortSignal,
): Promise<Response> {
  const bytes = body instanceof Blob;
  const response = await fetch(url, {
    method,
    signal,
    headers: {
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
  const plain = { code: 'http', message: `${response.status} ${response.statusText}` };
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

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
