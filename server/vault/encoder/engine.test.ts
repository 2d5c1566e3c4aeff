import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Runtime } from '../../models/embedded/runtime.ts';
import { startEngine } from './host.ts';

const models = mkdtempSync(join(tmpdir(), 'vermilion-'));
afterAll(() => rmSync(models, { recursive: true, maxRetries: 3 }));
const library = await new Runtime('onnxruntime-node', models).fetch();

const [WIDTH, HEADS, LAYERS] = [16, 2, 2];
const VOCABULARY = ['[CLS]', '[SEP]', '[UNK]', 'tea', 'green', 'horse'];

/** Weights made from their names, and exact in bfloat16. */
function weightOf(name: string, rows: number, columns = 1): number[][] {
  let state = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65_521, 7);
  const next = () => {
    state = (state * 75 + 74) % 65_537;
    return ((state % 33) - 16) / 32 + (name.endsWith('LayerNorm.weight') ? 1 : 0);
  };
  return Array.from({ length: rows }, () => Array.from({ length: columns }, next));
}

/** BERT as its paper gives it, in plain arithmetic. It notes each weight that it reads. */
function reference(type: string, used: Map<string, number[][]>) {
  const read = (name: string, rows: number, columns?: number) =>
    used.set(name, weightOf(name, rows, columns)).get(name);
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);
  const plus = (a: number[], b: number[]) => a.map((value, i) => value + b[i]);
  const dense = (name: string, x: number[], size = WIDTH) =>
    plus(
      read(`${name}.weight`, size, x.length).map((row) => dot(row, x)),
      read(`${name}.bias`, size).flat(),
    );
  const gelu = (x: number) => 0.5 * x * (1 + Math.tanh(0.797885 * (x + 0.044715 * x ** 3)));
  const normalise = (name: string, x: number[]) => {
    const centred = x.map((value) => value - x.reduce((a, b) => a + b) / WIDTH);
    const [gain, bias] = ['weight', 'bias'].map((part) => read(`${name}.LayerNorm.${part}`, WIDTH).flat());
    return centred.map((value, i) => (value / Math.sqrt(dot(centred, centred) / WIDTH)) * gain[i] + bias[i]);
  };
  const layer = (name: string, states: number[][]) => {
    const [queries, keys, values] = ['query', 'key', 'value'].map((part) =>
      states.map((x) => dense(`${name}.attention.self.${part}`, x)),
    );
    const size = WIDTH / HEADS;
    return states.map((x, t) => {
      const attended = x.map((_, i) => {
        const head = (vector: number[]) => vector.slice(i - (i % size), i - (i % size) + size);
        const shares = keys.map((key) => Math.exp(dot(head(queries[t]), head(key)) / Math.sqrt(size)));
        return (
          dot(
            shares,
            values.map((value) => value[i]),
          ) / shares.reduce((a, b) => a + b)
        );
      });
      const mixed = normalise(`${name}.attention.output`, plus(x, dense(`${name}.attention.output.dense`, attended)));
      const widened = dense(`${name}.intermediate.dense`, mixed, 2 * WIDTH).map(gelu);
      return normalise(`${name}.output`, plus(mixed, dense(`${name}.output.dense`, widened)));
    });
  };
  const encode = (tokens: number[], segments: number[] = []) => {
    const [words, positions, types] = ['word', 'position', 'token_type'].map((table) =>
      read(`embeddings.${table}_embeddings.weight`, 514, WIDTH),
    );
    let states = tokens.map((token, i) =>
      normalise(
        'embeddings',
        plus(plus(words[token], positions[type === 'bert' ? i : i + 2]), types[segments[i] ?? 0]),
      ),
    );
    for (let i = 0; i < LAYERS; i++) states = layer(`encoder.layer.${i}`, states);
    return states[0];
  };
  const [pooler, head] = type === 'bert' ? ['pooler.dense', 'classifier'] : ['classifier.dense', 'classifier.out_proj'];
  return { encode, classify: (state: number[]) => dense(head, dense(pooler, state).map(Math.tanh), 1)[0] };
}

function safetensors(weights: Map<string, number[][]>, dtype: string) {
  const [header, parts] = [{}, []];
  let offset = 0;
  for (const [name, rows] of weights) {
    const floats = Float32Array.from(rows.flat());
    const bytes = Buffer.from(
      (dtype === 'F32' ? floats : Uint16Array.from(new Uint32Array(floats.buffer), (word) => word >>> 16)).buffer,
    );
    const shape = rows[0].length === 1 ? [rows.length] : [rows.length, rows[0].length];
    header[name] = { dtype, shape, data_offsets: [offset, offset + bytes.length] };
    offset += bytes.length;
    parts.push(bytes);
  }
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, ...parts]);
}

async function engineWith(type: string, architecture: string, weights: Buffer) {
  const folder = mkdtempSync(join(tmpdir(), 'vermilion-'));
  const { engine, stop } = startEngine(library);
  onTestFinished(() => {
    stop();
    rmSync(folder, { recursive: true, maxRetries: 3 });
  });
  const paths = {
    model: join(folder, 'model.onnx'),
    config: join(folder, 'config.json'),
    tokenizer: join(folder, 'tokenizer.json'),
  };
  const config = {
    model_type: type,
    architectures: [architecture],
    num_hidden_layers: LAYERS,
    num_attention_heads: HEADS,
    layer_norm_eps: 1e-12,
    pad_token_id: 1,
  };
  const tokenizer = {
    added_tokens: [],
    normalizer: null,
    decoder: null,
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 0], sep: ['[SEP]', 1] },
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(VOCABULARY.map((word, id) => [word, id])),
    },
  };
  writeFileSync(paths.config, JSON.stringify(config));
  writeFileSync(paths.tokenizer, JSON.stringify(tokenizer));
  writeFileSync(join(folder, 'model.safetensors'), weights);
  await engine.compile(folder, paths.model);
  await engine.load('tiny', paths);
  return engine;
}

test('the compiled embedder computes what the reference does, and cuts a text that is too long', async () => {
  const used = new Map();
  const expected = reference('xlm-roberta', used).encode([0, 4, 3, 1]);
  const engine = await engineWith('xlm-roberta', 'XLMRobertaModel', safetensors(used, 'BF16'));
  const [vector, long] = await engine.embed('tiny', ['green tea', 'tea '.repeat(5000)]);
  expect(Math.hypot(...expected.map((value, i) => value - vector[i])) / Math.hypot(...expected)).toBeLessThan(0.05);
  expect(long).toHaveLength(WIDTH);
});

test.each([
  [
    'bert',
    (word: number) => [
      [0, 3, 1, word, 1],
      [0, 0, 0, 1, 1],
    ],
  ],
  ['xlm-roberta', (word: number) => [[0, 3, 1, 1, word, 1]]],
])('the compiled %s reranker scores pairs as the reference does', async (type, pair) => {
  const used = new Map();
  const { encode, classify } = reference(type, used);
  const expected = [4, 5].map((word) => classify(encode(...pair(word))));
  const engine = await engineWith(type, 'ForSequenceClassification', safetensors(used, 'F32'));
  expect(await engine.rerank('tiny', 'tea', ['green', 'horse'])).toEqual(
    expected.map((logit) => expect.closeTo(logit, 1)),
  );
});
