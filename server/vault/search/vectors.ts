import { compile } from 'watr';
import { quantise } from '../quantise.ts';

/** Eight products in one instruction: 100,000 vectors are scanned exactly in less time than an index would save. */
const SCAN = `(module
  (memory (export "memory") 1)
  (func (export "scan") (param $width i32) (param $row i32) (param $out i32) (param $end i32)
    (local $query i32) (local $sum v128)
    (loop $rows
      (local.set $query (i32.const 0))
      (local.set $sum (v128.const i32x4 0 0 0 0))
      (loop $columns
        (local.set $sum (i32x4.add (local.get $sum) (i32x4.add
          (i32x4.dot_i16x8_s (v128.load (local.get $query)) (v128.load8x8_s (local.get $row)))
          (i32x4.dot_i16x8_s (v128.load offset=16 (local.get $query)) (v128.load8x8_s offset=8 (local.get $row))))))
        (local.set $row (i32.add (local.get $row) (i32.const 16)))
        (local.set $query (i32.add (local.get $query) (i32.const 32)))
        (br_if $columns (i32.lt_u (local.get $query) (i32.shl (local.get $width) (i32.const 1)))))
      (i32.store (local.get $out) (i32.add
        (i32.add (i32x4.extract_lane 0 (local.get $sum)) (i32x4.extract_lane 1 (local.get $sum)))
        (i32.add (i32x4.extract_lane 2 (local.get $sum)) (i32x4.extract_lane 3 (local.get $sum)))))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (br_if $rows (i32.lt_u (local.get $out) (local.get $end))))))`;

const LANES = 16;
const PAGE_BYTES = 65_536;
/** The query's length as 16-bit integers. No dot product with 8-bit rows of up to 2^18 dimensions overflows. */
const QUERY_LENGTH = 32_000;

interface Kernel {
  memory: WebAssembly.Memory;
  scan(width: number, rows: number, out: number, end: number): void;
}

/** A vector in a quarter of the space: `integers` times `scale` has unit length. */
export interface Packed {
  integers: Int8Array;
  scale: number;
}

function lengthOf(vector: Float32Array | Int8Array): number {
  let squares = 0;
  for (const value of vector) squares += value * value;
  return Math.sqrt(squares) || 1;
}

export function pack(vector: Float32Array): Packed {
  const integers = new Int8Array(vector.length);
  quantise(vector, integers);
  return { integers, scale: 1 / lengthOf(integers) };
}

/** Vectors of one size, side by side in WebAssembly memory: first the query, then the rows, then their products. */
export class Vectors<Key> {
  private readonly width: number;
  private readonly kernel: Kernel;
  private readonly keys: Key[] = [];
  private readonly scales: number[] = [];
  private readonly slots = new Map<Key, number>();

  constructor(readonly dimensions: number) {
    this.width = Math.ceil(dimensions / LANES) * LANES;
    const module = new WebAssembly.Module(compile(SCAN) as BufferSource);
    this.kernel = new WebAssembly.Instance(module).exports as unknown as Kernel;
  }

  /** `key` must not be present. */
  add(key: Key, { integers, scale }: Packed): void {
    const { memory } = this.kernel;
    const slot = this.keys.length;
    const needed = this.offsetOf(slot + 1) + 4 * (slot + 1);
    if (needed > memory.buffer.byteLength) memory.grow(Math.ceil(needed / 4 / PAGE_BYTES) + 1);
    new Int8Array(memory.buffer).set(integers, this.offsetOf(slot));
    this.slots.set(key, slot);
    this.keys.push(key);
    this.scales.push(scale);
  }

  remove(key: Key): void {
    const slot = this.slots.get(key);
    if (slot === undefined) return;
    const last = this.keys.length - 1;
    new Int8Array(this.kernel.memory.buffer).copyWithin(
      this.offsetOf(slot),
      this.offsetOf(last),
      this.offsetOf(last + 1),
    );
    this.keys[slot] = this.keys[last] as Key;
    this.scales[slot] = this.scales[last] as number;
    this.slots.set(this.keys[slot], slot);
    this.slots.delete(key);
    this.keys.pop();
    this.scales.pop();
  }

  /** The `limit` admitted keys with the highest cosine, best first. */
  nearest(query: Float32Array, limit: number, admits: (key: Key) => boolean): [Key, number][] {
    const { kernel, keys, scales } = this;
    if (keys.length === 0) return [];
    const stretch = QUERY_LENGTH / lengthOf(query);
    new Int16Array(kernel.memory.buffer).set(query.map((value) => Math.round(value * stretch)));
    const out = this.offsetOf(keys.length);
    kernel.scan(this.width, this.offsetOf(0), out, out + 4 * keys.length);
    const products = new Int32Array(kernel.memory.buffer, out, keys.length);

    const best: [Key, number][] = [];
    const trim = (): unknown => best.sort((a, b) => b[1] - a[1]).splice(limit);
    let floor = Number.NEGATIVE_INFINITY;
    for (let slot = 0; slot < keys.length; slot++) {
      const cosine = ((products[slot] as number) * (scales[slot] as number)) / QUERY_LENGTH;
      if (cosine <= floor || !admits(keys[slot] as Key)) continue;
      if (best.push([keys[slot] as Key, cosine]) < 2 * limit) continue;
      trim();
      floor = best[limit - 1]?.[1] ?? floor;
    }
    trim();
    return best;
  }

  private offsetOf(slot: number): number {
    return (slot + 2) * this.width;
  }
}
