import { quantise } from '../quantise.ts';
import { ELEMENT, Graph } from './graph.ts';
import type { Weight } from './weights.ts';

/** The part of a model's config.json that shapes the graph. */
export interface BertConfig {
  architectures: string[];
  model_type: string;
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps: number;
  pad_token_id: number;
}

/** Processors without VNNI add pairs of 8-bit products in 16 bits, which overflows unless weights keep to 7 bits. */
const WEIGHT_PEAK = 64;

/**
 * Turns the published weights of a BERT or XLM-RoBERTa model into an 8-bit ONNX model for one unpadded sequence.
 * The output is the first token's state or, for a model with a classifier, its logit.
 */
export function compileBert(config: BertConfig, weight: (name: string) => Weight): Uint8Array {
  const graph = new Graph();
  const epsilon = config.layer_norm_eps;
  const roberta = config.model_type !== 'bert';

  function floats(name: string): string {
    const { values, shape } = weight(name);
    return graph.constant(values, shape);
  }

  function lookUp(table: string, indices: string): string {
    const { rows, width, integers, scales } = quantiseRows(weight(`embeddings.${table}_embeddings.weight`), 127);
    const found = graph.op('Gather', [graph.constant(integers, [rows, width]), indices]);
    const scale = graph.op('Gather', [graph.constant(scales, [rows, 1]), indices]);
    return graph.op('Mul', [graph.op('Cast', [found], { to: ELEMENT.float }), scale]);
  }

  function dense(name: string, input: string): string {
    const { rows, width, integers, scales } = quantiseRows(weight(`${name}.weight`), WEIGHT_PEAK);
    const matrix = graph.op('Transpose', [graph.constant(integers, [rows, width])]);
    return graph.fused('DynamicQuantizeMatMul', [input, matrix, graph.constant(scales), '', floats(`${name}.bias`)]);
  }

  function exactDense(name: string, input: string): string {
    return graph.op('Gemm', [input, floats(`${name}.weight`), floats(`${name}.bias`)], { transB: 1 });
  }

  function addAndNormalise(name: string, input: string, skipped: string): string {
    const terms = [floats(`${name}.LayerNorm.weight`), floats(`${name}.LayerNorm.bias`)];
    return graph.fused('SkipLayerNormalization', [input, skipped, ...terms], { epsilon });
  }

  function layer(name: string, input: string, last: boolean): string {
    // Only the first token is read in the end, so the last layer computes no other.
    const asking = last ? graph.op('Gather', [input, graph.constant(Int32Array.of(0))], { axis: 1 }) : input;
    const self = `${name}.attention.self`;
    const attended = graph.fused(
      'MultiHeadAttention',
      [dense(`${self}.query`, asking), dense(`${self}.key`, input), dense(`${self}.value`, input)],
      { num_heads: config.num_attention_heads },
    );
    const mixed = addAndNormalise(
      `${name}.attention.output`,
      dense(`${name}.attention.output.dense`, attended),
      asking,
    );
    const widened = graph.fused('Gelu', [dense(`${name}.intermediate.dense`, mixed)]);
    return addAndNormalise(`${name}.output`, dense(`${name}.output.dense`, widened), mixed);
  }

  const firstPosition = graph.constant(Int32Array.of(roberta ? config.pad_token_id + 1 : 0));
  const positions = graph.op('Add', [graph.input('positions'), firstPosition]);
  const segments = graph.op('Gather', [floats('embeddings.token_type_embeddings.weight'), graph.input('segments')]);
  const placed = graph.op('Add', [
    graph.op('Gather', [floats('embeddings.position_embeddings.weight'), positions]),
    segments,
  ]);
  let state = addAndNormalise('embeddings', lookUp('word', graph.input('tokens')), placed);
  for (let i = 0; i < config.num_hidden_layers; i++) {
    state = layer(`encoder.layer.${i}`, state, i === config.num_hidden_layers - 1);
  }
  state = graph.op('Flatten', [state]);
  if (config.architectures.some((name) => name.endsWith('ForSequenceClassification'))) {
    const pooled = graph.op('Tanh', [exactDense(roberta ? 'classifier.dense' : 'pooler.dense', state)]);
    state = exactDense(roberta ? 'classifier.out_proj' : 'classifier', pooled);
  }
  return graph.encode(state);
}

interface QuantisedRows {
  rows: number;
  width: number;
  integers: Int8Array;
  scales: Float32Array;
}

function quantiseRows({ shape, values }: Weight, peak: number): QuantisedRows {
  const [rows, width] = shape as [number, number];
  const integers = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0, at = 0; row < rows; row++, at += width) {
    scales[row] = quantise(values.subarray(at, at + width), integers.subarray(at, at + width), peak);
  }
  return { rows, width, integers, scales };
}
