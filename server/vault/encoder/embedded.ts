import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fact } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { Download } from '../../models/embedded/download.ts';
import { Runtime } from '../../models/embedded/runtime.ts';
import type { Embedder } from '../embedder.ts';
import { type EngineProcess, startEngine } from './host.ts';
import { EMBEDDER, ENGLISH_RERANKER, MULTILINGUAL_RERANKER, type Published } from './published.ts';

const COMPILED = 'model.int8.onnx';
/** A model that could not be had is not asked for again sooner. */
const RETRY_MS = 60_000;

/** About what each reranker gives the best of some texts that have nothing to do with the query. */
const UNRELATED = { english: -11.2, multilingual: -5.2 };
/** In nats a letter. Words and their misspellings cost 2 to 4. */
const GIBBERISH_SURPRISE = 4.7;

/** English text borrows few letters from outside ASCII. */
function rerankerFor(texts: string[]): Published {
  const sample = texts.map((text) => text.slice(0, 500)).join('');
  const foreign = sample.match(/[^\P{L}a-zA-Z]/gu)?.length ?? 0;
  return foreign > sample.length / 100 ? MULTILINGUAL_RERANKER : ENGLISH_RERANKER;
}

/** The default models. Each is fetched when a text first needs it, made 8-bit once, and kept in `folder`. */
export class EmbeddedModels implements Embedder {
  readonly name = EMBEDDER.name;
  /** Unrelated texts score about 0.5 with this model, and few of them reach this. */
  readonly relevantFrom = 0.58;
  readonly unrelatedBelow = 0.53;
  readonly batch = 32;
  preparing: Embedder['preparing'];
  private readonly runtime: Runtime;
  private readonly loads = new Map<Published, Promise<EngineProcess>>();
  private readonly stoppers = new Set<() => unknown>();
  private running?: EngineProcess;
  private closed = false;

  constructor(
    private readonly folder: string,
    private readonly hub: () => string,
    private readonly changed: () => void,
  ) {
    this.runtime = new Runtime('onnxruntime-node', folder);
    this.stoppers.add(() => this.runtime.stop());
  }

  async embed(texts: string[]): Promise<Float32Array[]> {
    const { engine } = await this.load(EMBEDDER);
    // Search does without a reranker that cannot be had.
    void this.load(rerankerFor(texts));
    return engine.embed(EMBEDDER.name, texts);
  }

  async rerank(query: string, texts: string[]): Promise<number[]> {
    const model = rerankerFor([query]) === ENGLISH_RERANKER ? rerankerFor(texts) : MULTILINGUAL_RERANKER;
    const loaded = this.load(model).catch(() => undefined);
    // No search waits for a download.
    if (!existsSync(this.pathOf(model, COMPILED)) || this.runtime.state.status !== 'ready') return [];
    const logits = (await (await loaded)?.engine.rerank(model.name, query, texts)) ?? [];
    return logits.map((logit) => logit - (model === ENGLISH_RERANKER ? UNRELATED.english : UNRELATED.multilingual));
  }

  async isGibberish(text: string): Promise<boolean> {
    // A rare Chinese word is as improbable as random keys are.
    if (!/^\p{ASCII}*$/u.test(text)) return false;
    const { engine } = await this.load(EMBEDDER);
    return (await engine.surprise(EMBEDDER.name, text)) > GIBBERISH_SURPRISE;
  }

  warmUp(): void {
    for (const model of [EMBEDDER, ENGLISH_RERANKER, MULTILINGUAL_RERANKER]) {
      if (existsSync(this.pathOf(model, COMPILED))) void this.load(model);
    }
  }

  prepared(): Promise<unknown> {
    return Promise.allSettled(this.loads.values());
  }

  close(): void {
    this.closed = true;
    for (const stop of this.stoppers) stop();
  }

  private pathOf(model: Published, file = ''): string {
    return join(this.folder, model.name, file);
  }

  private load(model: Published): Promise<EngineProcess> {
    let load = this.loads.get(model);
    if (!load) {
      load = this.fetchAndLoad(model).finally(() => this.report(model, undefined));
      load.catch(() => setTimeout(() => this.loads.delete(model), RETRY_MS).unref());
      this.loads.set(model, load);
    }
    return load;
  }

  private async fetchAndLoad(model: Published): Promise<EngineProcess> {
    const compiled = this.pathOf(model, COMPILED);
    if (!existsSync(compiled)) await this.fetchAndCompile(model, compiled);
    const library = await this.fetchRuntime(model);
    this.report(model, { state: 'loading' });
    this.running ??= this.start(library, () => {
      this.running = undefined;
      this.loads.clear();
    });
    const { running } = this;
    const tokenizer = this.pathOf(model === MULTILINGUAL_RERANKER ? EMBEDDER : model, 'tokenizer.json');
    await running.engine.load(model.name, { model: compiled, config: this.pathOf(model, 'config.json'), tokenizer });
    return running;
  }

  private async fetchAndCompile(model: Published, compiled: string): Promise<void> {
    const total = model.files.reduce((sum, file) => sum + file.bytes, 0);
    let before = 0;
    for (const file of model.files) {
      this.refuseIfClosed();
      const download = new Download(file, this.pathOf(model), ({ received }) =>
        this.report(model, { state: 'fetching', done: (before + received) / total }),
      );
      this.stoppers.add(() => download.pause());
      await download.start(this.hub());
      if (download.state.status !== 'ready') throw new ToldError(download.state.error ?? fact('downloadCancelled'));
      before += file.bytes;
    }
    // In a process that ends afterwards, which gives back the gigabyte this takes and holds up no search.
    const compiler = this.start(await this.fetchRuntime(model));
    await compiler.engine.compile(this.pathOf(model), compiled).finally(compiler.stop);
    await rm(this.pathOf(model, 'model.safetensors'));
  }

  private fetchRuntime(model: Published): Promise<string> {
    this.refuseIfClosed();
    if (this.runtime.state.status !== 'ready') this.report(model, { state: 'fetching', done: 1 });
    return this.runtime.fetch();
  }

  private start(library: string, onExit?: () => void): EngineProcess {
    this.refuseIfClosed();
    const started = startEngine(library, onExit);
    this.stoppers.add(started.stop);
    return started;
  }

  private refuseIfClosed(): void {
    if (this.closed) throw new Error('The embedded models have been shut down.');
  }

  private report(model: Published, preparing: Embedder['preparing']): void {
    if (model !== EMBEDDER) return;
    this.preparing = preparing;
    this.changed();
  }
}
