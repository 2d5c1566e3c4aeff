import type { LlamaContextSequence, Token } from 'node-llama-cpp';
import type { Effect } from '../../kernel/ports.ts';
import type { Writer } from './turn.ts';

export type Library = typeof import('node-llama-cpp');
export type Progress = Pick<Effect, 'signal' | 'stream'>;

const MAX_OUTPUT_TOKENS = 4096;
/** The prompt is read in steps this long, between which a cancel takes effect. */
const PROMPT_STEP = 128;
/** The likeliest token, always: figures and paths are copied faithfully, and the same question gets the same answer. */
const SAMPLING = { temperature: 0 };

const LOOP_TOKENS = 256;
const LONGEST_LOOP = 64;

/** The latest tokens are one short run over and over, which a small model never leaves by itself. */
export function isLooping(tokens: readonly number[]): boolean {
  const latest = tokens.slice(-LOOP_TOKENS);
  if (latest.length < LOOP_TOKENS) return false;
  for (let period = 1; period <= LONGEST_LOOP; period += 1)
    if (latest.every((token, at) => at < period || token === latest[at - period])) return true;
  return false;
}

/** Samples one turn, reading only the tokens that the sequence does not hold already. */
export class SequenceWriter implements Writer {
  private readonly sampled: Token[] = [];

  constructor(
    private readonly sequence: LlamaContextSequence,
    private readonly prompt: Token[],
    private readonly progress: Progress,
    private readonly library: Library,
  ) {}

  get written(): number {
    return this.sampled.length;
  }

  get exhausted(): boolean {
    const isFull = this.sequence.contextSize - this.sequence.nextTokenIndex < 32;
    return this.written >= MAX_OUTPUT_TOKENS || isFull || isLooping(this.sampled);
  }

  async *write(opening: string, grammar?: string): AsyncIterable<string> {
    const { model } = this.sequence;
    const tokens = [...this.prompt, ...model.tokenize(opening, true, 'trimLeadingSpace')];
    await this.read(tokens.slice(0, -1));
    const grammarEvaluationState = grammar
      ? new this.library.LlamaGrammarEvaluationState({ model, grammar: await model.llama.createGrammar({ grammar }) })
      : undefined;
    const options = { ...SAMPLING, grammarEvaluationState };
    let before = tokens.slice(-3);
    let pending: Token[] = [];
    for await (const token of this.sequence.evaluate(tokens.slice(-1), options)) {
      this.pulse();
      this.sampled.push(token);
      pending.push(token);
      const piece = model.detokenize(pending, true, before);
      // One Chinese character may take several tokens.
      if (!piece.endsWith('\uFFFD')) {
        [before, pending] = [pending, []];
        yield piece;
      }
      if (this.exhausted) return;
    }
  }

  private async read(tokens: Token[]): Promise<void> {
    await this.sequence.adaptStateToTokens(tokens, false);
    for (let start = this.sequence.nextTokenIndex; start < tokens.length; start += PROMPT_STEP) {
      this.pulse();
      await this.sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, start + PROMPT_STEP));
    }
  }

  private pulse(): void {
    this.progress.signal.throwIfAborted();
    this.progress.stream('text', '');
  }
}
