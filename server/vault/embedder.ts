import type { VaultStatus } from '../../shared/vault.ts';
import type { Models } from '../models/index.ts';

/** Where vectors come from. */
export interface Embedder {
  /** Vectors are compared only with those made under the same name. */
  readonly name: string;
  /** The cosine from which a memory is taken to be about the query. */
  readonly relevantFrom: number;
  /** The cosine below which a memory is not even worth a look. */
  readonly unrelatedBelow: number;
  /** How many texts to send at once. */
  readonly batch: number;
  /** Absent while nothing is being fetched or loaded. */
  readonly preparing?: Pick<VaultStatus['model'], 'state' | 'done'>;
  embed(texts: string[]): Promise<Float32Array[]>;
  /** Scores the first of `texts`, as many as a fixed amount of work covers. Below 0, a text is beside the point. */
  rerank?(query: string, texts: string[]): Promise<number[]>;
  /** Whether the text is no language that the model knows, so that its vector means nothing. */
  isGibberish?(text: string): Promise<boolean>;
  /** Loads what is already on disk, so that the first search need not wait for it. */
  warmUp?(): void;
  /** Resolves once what is being fetched or loaded has arrived or failed. */
  prepared?(): Promise<unknown>;
  close(): void;
}

/** Fits the 512 tokens that many embedding servers stop at, in English and in Chinese. */
const PROVIDER_BYTES = 1500;

function beginningOf(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(PROVIDER_BYTES));
  return text.slice(0, read);
}

export function providerEmbedder(name: string, models: Pick<Models, 'embed'>): Embedder {
  const closing = new AbortController();
  return {
    name,
    relevantFrom: 0.5,
    unrelatedBelow: 0.15,
    batch: 100,
    embed: (texts) => models.embed(name, texts.map(beginningOf), closing.signal),
    close: () => closing.abort(),
  };
}
