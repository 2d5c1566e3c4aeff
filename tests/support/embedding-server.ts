import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

function hashOf(word: string) {
  let hash = 2166136261;
  for (let i = 0; i < word.length; i++) hash = Math.imul(hash ^ word.charCodeAt(i), 16777619);
  return hash >>> 0;
}

/** Each word adds to eight places of its own, so texts that share words lie close together. */
export function hashedVector(text: string, dimensions: number, synonyms: Record<string, string> = {}) {
  const vector: number[] = Array(dimensions).fill(0);
  for (const word of text.toLowerCase().match(/[a-z\d]+|\p{Script=Han}/gu) ?? []) {
    let state = hashOf(Object.hasOwn(synonyms, word) ? synonyms[word] : word);
    for (let i = 0; i < 8; i++) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      vector[(state >>> 8) % dimensions] += ((state >>> 20) % 199) - 99;
    }
  }
  return vector;
}

/** An OpenAI-compatible embeddings server on loopback. A text for which `embed` throws is refused with 400. */
export async function startEmbeddingServer(embed: (text: string, model: string) => number[] | Promise<number[]>) {
  const server = createServer(async (request, response) => {
    response.setHeader('content-type', 'application/json');
    try {
      const { input, model } = (await json(request)) as { input: string[]; model: string };
      const data = await Promise.all(
        input.map(async (text, index) => ({ index, embedding: await embed(text, model) })),
      );
      response.end(JSON.stringify({ data }));
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: (error as Error).message } }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    provider: { kind: 'openai-compatible', baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` },
    close: () => server.close().closeAllConnections(),
  };
}
