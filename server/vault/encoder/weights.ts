import { readFileSync } from 'node:fs';

export interface Weight {
  shape: number[];
  values: Float32Array;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

/** Opens a safetensors file. Names are looked up without the `bert.` or `roberta.` that a model with a head adds. */
export function readWeights(path: string): (name: string) => Weight {
  const file = readFileSync(path);
  const start = 8 + Number(file.readBigUInt64LE(0));
  const header: Record<string, Entry> = JSON.parse(file.toString('utf8', 8, start));
  return (name) => {
    const entry = header[name] ?? header[`bert.${name}`] ?? header[`roberta.${name}`];
    if (!entry) throw new Error(`${path} has no tensor ${name}`);
    // Copied, because a tensor may start at an offset that its element size does not divide.
    const { buffer } = new Uint8Array(file.subarray(start + entry.data_offsets[0], start + entry.data_offsets[1]));
    if (entry.dtype === 'F32') return { shape: entry.shape, values: new Float32Array(buffer) };
    if (entry.dtype === 'BF16') return { shape: entry.shape, values: widen(new Uint16Array(buffer)) };
    throw new Error(`${path} stores ${name} as ${entry.dtype}; F32 and BF16 can be read`);
  };
}

/** A bfloat16 is the upper half of a float32. */
function widen(halves: Uint16Array): Float32Array {
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = (halves[i] as number) << 16;
  return new Float32Array(words.buffer);
}
