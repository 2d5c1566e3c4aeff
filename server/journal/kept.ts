import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

function writeWhole(file: string, content: Uint8Array | string): void {
  writeFileSync(`${file}-draft`, content, { mode: 0o600, flush: true });
  renameSync(`${file}-draft`, file);
}

/**
 * What memorials keep beside the journal. A part's bytes are in `parts/HASH`, and stay for as long as an empty file
 * `parts/HASH.EDICT` claims them. Changes there are synchronous, so that none falls between a claim and its bytes.
 */
export class Kept {
  private readonly memorials: string;
  private readonly parts: string;

  constructor(home: string) {
    this.memorials = join(home, 'memorials');
    this.parts = join(home, 'parts');
  }

  claim(edictId: string, hash: string): void {
    mkdirSync(this.parts, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.parts, `${hash}.${edictId}`), '');
  }

  /** Returns the hash, once the bytes are on disk. */
  put(edictId: string, bytes: Uint8Array): string {
    const hash = createHash('sha256').update(bytes).digest('hex');
    const file = join(this.parts, hash);
    this.claim(edictId, hash);
    if (existsSync(file)) return hash;
    writeWhole(file, bytes);
    return hash;
  }

  /** Undefined for a part that is gone, or is not this memorial's. */
  async read(edictId: string, hash: string): Promise<Buffer | undefined> {
    const file = this.claimed(edictId, hash);
    return file ? readFile(file) : undefined;
  }

  readNow(edictId: string, hash: string): Buffer | undefined {
    const file = this.claimed(edictId, hash);
    return file ? readFileSync(file) : undefined;
  }

  private claimed(edictId: string, hash: string): string | undefined {
    const file = join(this.parts, hash);
    return /^\w+$/.test(hash + edictId) && existsSync(`${file}.${edictId}`) && existsSync(file) ? file : undefined;
  }

  /** Rewrites the long results that a memorial keeps whole beside their shortened form. */
  rewriteOutputs(edictId: string, rewrite: (text: string) => string): void {
    const folder = join(this.memorials, edictId, 'outputs');
    for (const file of namesIn(folder).map((name) => join(folder, name))) {
      if (!file.endsWith('.txt')) continue;
      const before = readFileSync(file, 'utf8');
      const after = rewrite(before);
      if (after !== before) writeWhole(file, after);
    }
  }

  /** Removes what these erased memorials alone kept. Repeating it finishes one that was cut short. */
  async clear(erasedIds: string[]): Promise<void> {
    const erased = new Set(erasedIds);
    const entries = namesIn(this.parts).map((name) => name.split('.') as [string, string?]);
    const claimed = new Set(entries.flatMap(([hash, edictId]) => (edictId && !erased.has(edictId) ? hash : [])));
    for (const entry of entries) {
      const [hash, edictId = ''] = entry;
      if (!claimed.has(hash) || erased.has(edictId)) rmSync(join(this.parts, entry.join('.')), { recursive: true });
    }
    for (const id of namesIn(this.memorials)) {
      if (erased.has(id)) await rm(join(this.memorials, id), { recursive: true, force: true });
    }
  }
}
