import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface WireMessage {
  role: string;
  content: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

/** One request, as a script needs it. */
export interface Asked {
  /** Undefined for calls that no official makes, such as a compaction. */
  official: string | undefined;
  system: string;
  /** What the court tells a minister beside the task. The fields below leave it out, but for `messages`. */
  briefing: string;
  /** The first and the last user message. */
  brief: string;
  latest: string;
  /** Every message but the system's, joined. */
  transcript: string;
  /** How many turns this assignment has had. */
  turn: number;
  /** The results of the last turn's calls. */
  results: string[];
  pictures: Buffer[];
  tools: string[];
  /** The size of the tools' definitions as sent. */
  toolBytes: number;
  messages: WireMessage[];
  model: string;
  /** Fires when the court hangs up. */
  signal: AbortSignal;
}

export interface ScriptedCall {
  name: string;
  args: unknown;
}

export interface ScriptedReply {
  text?: string;
  thinking?: string;
  calls?: ScriptedCall[];
  usage?: { input: number; output: number };
  finish?: string;
  /** Streams word by word with this pause. */
  wordMs?: number;
  /** Refuses instead. */
  error?: { status: number; message: string; code?: string; headers?: Record<string, string> };
}

export type Answer = string | ScriptedCall | ScriptedCall[] | ScriptedReply;
export type Script = (asked: Asked) => Answer | Promise<Answer>;

export const call = (name: string, args: unknown = {}): ScriptedCall => ({ name, args });
export const delegate = (official: string, task: string, more = {}) => call('delegate', { official, task, ...more });
export const handOver = (official: string, more = {}) => call('hand_over', { official, ...more });
export const finish = (answer: string, more = {}) => call('finish', { answer, status: 'done', ...more });
/** An answer that never comes. */
export const hang = ({ signal }: Asked): Promise<Answer> => once(signal, 'abort').then(() => '');

/** A script from each official's answers, turn by turn. The last one repeats. */
export function turns(answers: Record<string, (Answer | Script)[]>): Script {
  return (asked) => {
    const own = answers[asked.official ?? ''];
    if (!own) throw new Error(`The script has no part for ${asked.official}`);
    const answer = own[Math.min(asked.turn, own.length - 1)] as Answer | Script;
    return typeof answer === 'function' ? answer(asked) : answer;
  };
}

/** Real servers refuse a call without its result, and a result without its call. */
function faultOf(messages: WireMessage[]): string | undefined {
  let open: string[] = [];
  for (const message of messages) {
    if (message.role === 'tool') {
      if (!open.includes(message.tool_call_id ?? '')) return `Tool message ${message.tool_call_id} answers no call.`;
      open.splice(open.indexOf(message.tool_call_id ?? ''), 1);
    } else if (open.length > 0) break;
    else open = message.tool_calls?.map(({ id }) => id) ?? [];
  }
  return open.length > 0 ? `Tool calls ${open} have no result.` : undefined;
}

const BRIEFING = /\n\n<briefing>\n([\s\S]*)\n<\/briefing>/;

function askedOf(body, signal: AbortSignal): Asked {
  const pictures: Buffer[] = [];
  const [system, ...messages]: WireMessage[] = body.messages.map((message) => {
    if (!Array.isArray(message.content)) return message;
    for (const { image_url } of message.content.filter(({ type }) => type === 'image_url')) {
      if (message.role !== 'user') throw new Error('Only a user message may hold a picture.');
      const [, base64] = /^data:image\/(?:png|jpeg|webp|gif);base64,(.+)$/.exec(image_url.url) as RegExpExecArray;
      pictures.push(Buffer.from(base64, 'base64'));
    }
    return { ...message, content: message.content.map(({ text = '' }) => text).join('') };
  });
  const told = messages.map((message) => ({ ...message, content: message.content?.replace(BRIEFING, '') }));
  const users = told.filter(({ role }) => role === 'user');
  const lastTurn = messages.findLastIndex(({ role }) => role === 'assistant');
  return {
    official: /^You are "([^"]+)"/.exec(system.content)?.[1],
    system: system.content,
    briefing: BRIEFING.exec(messages[0]?.content ?? '')?.[1] ?? '',
    brief: users[0]?.content ?? '',
    latest: users.at(-1)?.content ?? '',
    transcript: told.map(({ content }) => content).join('\n'),
    turn: messages.filter(({ role }) => role === 'assistant').length,
    results: messages.slice(lastTurn + 1).flatMap(({ role, content }) => (role === 'tool' ? [content] : [])),
    pictures,
    tools: body.tools?.map((tool) => tool.function.name) ?? [],
    toolBytes: Buffer.byteLength(JSON.stringify(body.tools ?? [])),
    messages,
    model: body.model,
    signal,
  };
}

export function replyOf(answer: Answer): ScriptedReply {
  if (typeof answer === 'string') return { text: answer };
  if (Array.isArray(answer)) return { calls: answer };
  return 'name' in answer ? { calls: [answer] } : answer;
}

/** A scripted OpenAI-compatible server on loopback that streams, and is as strict as a real one. */
export async function startModelServer(script: Script) {
  let calls = 0;
  const state = { script, requests: [] as Asked[], faults: [] as string[], keepRequests: true };
  const server = createServer(async (request, response) => {
    const refuse = ({ status, message, code, headers }: NonNullable<ScriptedReply['error']>) =>
      void response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify({ error: { message, code } }));
    if (request.url === '/v1/models') return void response.end(JSON.stringify({ data: [{ id: 'scripted' }] }));
    if (request.url !== '/v1/chat/completions') return refuse({ status: 404, message: 'Not found' });
    const hungUp = new AbortController();
    response.once('close', () => response.writableEnded || hungUp.abort());
    const body = await json(request).catch(() => undefined);
    if (!body) return;

    let reply: ScriptedReply;
    try {
      const asked = askedOf(body, hungUp.signal);
      if (state.keepRequests) state.requests.push(asked);
      const fault = faultOf(asked.messages);
      if (fault) throw new Error(fault);
      reply = replyOf(await state.script(asked));
    } catch (error) {
      state.faults.push(String(error));
      return refuse({ status: 400, message: String(error) });
    }
    if (reply.error) return refuse(reply.error);

    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const chunk = (fields: object) =>
      response.write(`data: ${JSON.stringify({ id: 'chat', object: 'chat.completion.chunk', ...fields })}\n\n`);
    const send = (delta: object, finish: string | null = null) =>
      chunk({ choices: [{ index: 0, delta, finish_reason: finish }] });
    send({ role: 'assistant', content: '', reasoning_content: reply.thinking });
    for (const content of reply.wordMs ? (reply.text?.match(/\s*\S{1,12}|\s+/gu) ?? []) : [reply.text ?? '']) {
      if (hungUp.signal.aborted) return;
      send({ content });
      if (reply.wordMs) await sleep(reply.wordMs);
    }
    for (const [index, { name, args }] of (reply.calls ?? []).entries()) {
      calls += 1;
      const text = typeof args === 'string' ? args : JSON.stringify(args);
      send({ tool_calls: [{ index, id: `call_${calls}`, type: 'function', function: { name, arguments: text } }] });
    }
    send({}, reply.finish ?? (reply.calls?.length ? 'tool_calls' : 'stop'));
    const { input, output } = reply.usage ?? { input: 100, output: 20 };
    chunk({ choices: [], usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output } });
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1', 4096), 'listening');
  return Object.assign(state, {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  });
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;
