import { json } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import { request } from 'undici';
import { type Listening, listen } from './loopback.ts';

export interface Address {
  url: string;
  model: string;
  key?: string;
}

export interface Spent {
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
}

export interface Meter extends Listening {
  spent: Spent;
  /** The share of all prompts' characters that repeat the start of an earlier one: what a cache could serve at best. */
  repeated(): number;
}

export const nothingSpent = (): Spent => ({ modelCalls: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0 });

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

/** Stands between a contestant and an OpenAI-compatible server, so that all are counted alike and none holds the key. */
export async function startMeter({ url, key }: Address): Promise<Meter> {
  const spent = nothingSpent();
  const prompts: string[] = [];
  let repeated = 0;

  const server = await listen(async (asked, response) => {
    // Peers have this as their proxy too, which is how their other requests go nowhere.
    if (asked.url !== '/v1/chat/completions') return void response.writeHead(404).end();
    const hungUp = new AbortController();
    response.once('close', () => hungUp.abort());
    let usage: {
      prompt_tokens?: number;
      completion_tokens?: number;
      prompt_tokens_details?: { cached_tokens?: number };
    } = {};
    const parser = createParser({
      onEvent({ data }) {
        if (data !== '[DONE]') usage = JSON.parse(data).usage ?? usage;
      },
    });
    try {
      const body = (await json(asked)) as { tools?: unknown; messages: unknown };
      const answer = await request(`${url.replace(/\/$/, '')}/chat/completions`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify(body),
        signal: hungUp.signal,
        headersTimeout: 0,
        bodyTimeout: 0,
      });
      response.writeHead(answer.statusCode, answer.headers);
      if (answer.statusCode === 200) {
        const prompt = JSON.stringify([body.tools, body.messages]);
        repeated += Math.max(0, ...prompts.map((earlier) => sharedStart(prompt, earlier)));
        prompts.push(prompt);
        spent.modelCalls += 1;
      }
      const decoder = new TextDecoder();
      for await (const chunk of answer.body) {
        parser.feed(decoder.decode(chunk, { stream: true }));
        response.write(chunk);
      }
      response.end();
    } catch (error) {
      if (response.headersSent) response.destroy();
      else response.writeHead(502).end(JSON.stringify({ error: { message: `${url}: ${error}` } }));
    }
    spent.inputTokens += usage.prompt_tokens ?? 0;
    spent.outputTokens += usage.completion_tokens ?? 0;
    spent.cachedTokens += usage.prompt_tokens_details?.cached_tokens ?? 0;
  });
  return { ...server, spent, repeated: () => repeated / (prompts.join('').length || 1) };
}
