import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import type { InferenceSession, Tensor } from 'onnxruntime-common';
import { type BertConfig, compileBert } from './bert.ts';
import { readWeights } from './weights.ts';

/** The address of the fetched runtime is this process's one argument. */
const onnx: typeof import('onnxruntime-common') = await import(process.argv[2] as string);

const MAX_TOKENS = 512;
const RERANKED_QUERY_TOKENS = 64;
const RERANKED_PAIR_TOKENS = 256;
/** Tokens times layers that one search may spend on reranking: about 20 sentences in English, 10 in Chinese. */
const RERANK_WORK = 7200;
/** Half the cores are left to the court and the user. */
const THREADS = Math.max(1, Math.min(4, Math.floor(availableParallelism() / 2)));

interface Loaded {
  session: InferenceSession;
  tokenizer: Tokenizer;
  config: BertConfig;
}

const readJson = <Value>(path: string): Value => JSON.parse(readFileSync(path, 'utf8'));

/** The tokens of `text` between its start and end tokens, at most `limit` in all. */
function tokensOf(tokenizer: Tokenizer, text: string, limit: number): number[] {
  const { ids } = tokenizer.encode(
    text
      .slice(0, limit * 8)
      .toWellFormed()
      .replace(/\s+/g, ' ')
      .trim(),
  );
  return ids.length > limit ? [...ids.slice(0, limit - 1), ids.at(-1) as number] : ids;
}

async function run({ session }: Loaded, tokens: number[], secondSegment = tokens.length): Promise<Float32Array> {
  const input = (value: (token: number, i: number) => number): Tensor =>
    new onnx.Tensor('int32', Int32Array.from(tokens, value), [1, tokens.length]);
  const outputs = await session.run({
    tokens: input((token) => token),
    positions: input((_, i) => i),
    segments: input((_, i) => Number(i >= secondSegment)),
  });
  return Object.values(outputs)[0]?.data as Float32Array;
}

/** Runs the models. Texts go through one by one: nothing is padded, and a query slips in between two of a long batch. */
export class Engine {
  private readonly models = new Map<string, Loaded>();
  private readonly tokenizers = new Map<string, Tokenizer>();

  compile(folder: string, target: string): void {
    const model = compileBert(readJson(join(folder, 'config.json')), readWeights(join(folder, 'model.safetensors')));
    writeFileSync(`${target}.part`, model, { flush: true });
    renameSync(`${target}.part`, target);
  }

  async load(name: string, paths: { model: string; config: string; tokenizer: string }): Promise<void> {
    const tokenizer = this.tokenizers.get(paths.tokenizer) ?? new Tokenizer(readJson(paths.tokenizer), {});
    this.tokenizers.set(paths.tokenizer, tokenizer);
    const session = await onnx.InferenceSession.create(paths.model, { intraOpNumThreads: THREADS });
    this.models.set(name, { session, tokenizer, config: readJson(paths.config) });
  }

  async embed(name: string, texts: string[]): Promise<Float32Array[]> {
    const model = this.models.get(name) as Loaded;
    const vectors: Float32Array[] = [];
    for (const text of texts) vectors.push(await run(model, tokensOf(model.tokenizer, text, MAX_TOKENS)));
    return vectors;
  }

  /** How improbable the text is, in nats a character, by the frequencies that a Unigram tokenizer has for its pieces. */
  surprise(name: string, text: string): number {
    const { tokenizer } = this.models.get(name) as Loaded;
    const { scores } = tokenizer.model as unknown as { scores: number[] };
    const pieces = tokensOf(tokenizer, text, MAX_TOKENS).slice(1, -1);
    return -pieces.reduce((sum, piece) => sum + (scores[piece] ?? 0), 0) / (text.length + 1);
  }

  /** Scores as many of `texts`, from the first, as the allowance covers. */
  async rerank(name: string, query: string, texts: string[]): Promise<number[]> {
    const model = this.models.get(name) as Loaded;
    const asked = tokensOf(model.tokenizer, query, RERANKED_QUERY_TOKENS);
    const scores: number[] = [];
    let work = 0;
    for (const text of texts) {
      const passage = tokensOf(model.tokenizer, text, RERANKED_PAIR_TOKENS - asked.length).slice(1);
      work += (asked.length + passage.length) * model.config.num_hidden_layers;
      if (work > RERANK_WORK) break;
      // BERT tells the two texts apart by segment, RoBERTa by doubling the separator.
      const logits = await (model.config.model_type === 'bert'
        ? run(model, [...asked, ...passage], asked.length)
        : run(model, [...asked, ...asked.slice(-1), ...passage]));
      scores.push(logits[0] as number);
    }
    return scores;
  }
}
