import { fact } from '../../shared/facts/index.ts';
import { ModelError } from '../kernel/ports.ts';
import type { Target } from './failures.ts';
import { requestJson } from './http.ts';

/** Gemini takes at most 100 texts in a request, and Alibaba's compatible API 10. */
const BATCH = { gemini: 100, openai: 256, other: 10 };
const BATCH_TIMEOUT_MS = 120_000;

async function embedBatch(target: Target, texts: string[], signal: AbortSignal): Promise<(number[] | undefined)[]> {
  if (target.provider.kind === 'gemini') {
    const model = `models/${target.id}`;
    const body = { requests: texts.map((text) => ({ model, content: { parts: [{ text }] } })) };
    const reply = await requestJson<{ embeddings?: { values: number[] }[] }>(target, `${model}:batchEmbedContents`, {
      body,
      signal,
    });
    return texts.map((_, position) => reply.embeddings?.[position]?.values);
  }
  const body = { model: target.id, input: texts, encoding_format: 'float' };
  const { data = [] } = await requestJson<{ data?: { index?: number; embedding: number[] }[] }>(target, 'embeddings', {
    body,
    signal,
  });
  data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
  return texts.map((_, position) => data[position]?.embedding);
}

/** One vector for each text, in order and as the provider gives it: not all of them have unit length. */
export async function embedTexts(
  target: Target,
  texts: readonly string[],
  signal?: AbortSignal,
): Promise<Float32Array[]> {
  const { kind, name } = target.provider;
  if (kind === 'anthropic' || kind === 'deepseek' || kind === 'embedded') {
    throw new ModelError('not_configured', fact('noEmbeddings', { name }));
  }
  const size = kind === 'gemini' || kind === 'openai' ? BATCH[kind] : BATCH.other;
  const vectors: Float32Array[] = [];
  for (let start = 0; start < texts.length; start += size) {
    const deadline = AbortSignal.any([AbortSignal.timeout(BATCH_TIMEOUT_MS), ...(signal ? [signal] : [])]);
    for (const values of await embedBatch(target, texts.slice(start, start + size), deadline)) {
      if (!Array.isArray(values) || values.length === 0) {
        throw new ModelError('server_error', fact('vectorsMissing', { name }));
      }
      vectors.push(Float32Array.from(values));
    }
  }
  return vectors;
}
