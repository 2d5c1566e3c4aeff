import type { Effect, ModelReply, ModelRequest } from '../kernel/ports.ts';

export interface Tokens {
  /** Includes those read from and written to the cache. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface Completion extends Omit<ModelReply, 'usage'> {
  /** Absent when the server does not count. */
  tokens?: Tokens;
}

/** What an adapter may lower as the server reveals itself. */
export interface Capacity {
  contextWindow?: number;
  concurrency?: number;
}

/** One attempt at one model. Throws `ModelError`. */
export type Adapter = (request: ModelRequest, effect: Effect) => Promise<Completion>;

/** Arguments that do not parse stay text, and the kernel tells the model so. */
export function parseArguments(text: string): unknown {
  if (text.trim() === '') return {};
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
