import { totalmem } from 'node:os';
import {
  type ChatWrapper,
  getLlama,
  type LlamaContext,
  type LlamaContextSequence,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  resolveChatWrapper,
  type Token,
} from 'node-llama-cpp';
import { type Effect, ModelError, type ModelRequest } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import { chatHistoryOf } from './prompt.ts';
import { type Writer, writeTurn } from './turn.ts';

type Progress = Pick<Effect, 'signal' | 'stream'>;

const DEFAULT_WINDOW = 16_384;
const MAX_OUTPUT_TOKENS = 4096;
/** A prompt that leaves less room than this is compacted first. */
const MIN_OUTPUT_TOKENS = 256;
/** The prompt is read in steps this long, between which a cancel takes effect. */
const PROMPT_STEP = 256;
/** Low enough to copy figures and paths faithfully, and above the greedy decoding that makes small models loop. */
const SAMPLING = { temperature: 0.3, minP: 0.05 };
/** Each conversation kept warm takes about 2.4 GB with the default model, and spares reading its prompt again. */
const MEMORY_PER_CONVERSATION = 7 * 2 ** 30;
const MAX_CONVERSATIONS = 3;

class SequenceWriter implements Writer {
  written = 0;
  private readonly sequence: LlamaContextSequence;
  private readonly progress: Progress;
  /** Tokens of the turn that the model has not read yet. */
  private unread: Token[];

  constructor(sequence: LlamaContextSequence, unread: Token[], progress: Progress) {
    this.sequence = sequence;
    this.unread = unread;
    this.progress = progress;
  }

  get exhausted(): boolean {
    const room = this.sequence.contextSize - this.sequence.nextTokenIndex - this.unread.length;
    return this.written >= MAX_OUTPUT_TOKENS || room < 16;
  }

  append(text: string): void {
    this.unread.push(...this.sequence.model.tokenize(text, true, 'trimLeadingSpace'));
  }

  async *write(grammar?: string): AsyncIterable<string> {
    const { model } = this.sequence;
    const grammarEvaluationState = grammar
      ? new LlamaGrammarEvaluationState({ model, grammar: await model.llama.createGrammar({ grammar }) })
      : undefined;
    let before = this.unread;
    let pending: Token[] = [];
    for await (const token of this.sequence.evaluate(this.unread.splice(0), { ...SAMPLING, grammarEvaluationState })) {
      this.progress.signal.throwIfAborted();
      this.progress.stream('text', '');
      this.written++;
      this.unread = [token];
      pending.push(token);
      const piece = model.detokenize(pending, true, before);
      // One Chinese character may take several tokens.
      if (!piece.endsWith('\uFFFD')) {
        [before, pending] = [pending, []];
        yield piece;
      }
      if (this.exhausted) return;
      this.unread = [];
    }
  }
}

/** A GGUF model in memory. It takes one call at a time. */
export class Engine {
  private readonly context: LlamaContext;
  private readonly wrapper: ChatWrapper;
  /** The least recently used comes first. */
  private sequences: LlamaContextSequence[];

  private constructor(context: LlamaContext) {
    this.context = context;
    this.sequences = Array.from({ length: context.totalSequences }, () => context.getSequence());
    // The file's own template, told not to think aloud: on a CPU that takes minutes for each turn.
    this.wrapper = resolveChatWrapper(context.model, {
      type: context.model.fileInfo.metadata.tokenizer.chat_template ? 'jinjaTemplate' : 'auto',
      customWrapperSettings: { jinjaTemplate: { reasoning: false } },
      warningLogs: false,
    });
  }

  static async load(modelPath: string, contextWindow = DEFAULT_WINDOW): Promise<Engine> {
    const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error });
    const model = await llama.loadModel({ modelPath });
    const context = await model.createContext({
      contextSize: { max: contextWindow },
      sequences: Math.max(1, Math.min(MAX_CONVERSATIONS, Math.floor(totalmem() / MEMORY_PER_CONVERSATION))),
      threads: llama.cpuMathCores,
    });
    return new Engine(context);
  }

  get contextWindow(): number {
    return this.context.contextSize;
  }

  async complete(request: ModelRequest, progress: Progress): Promise<Completion> {
    const { contextText } = this.wrapper.generateContextState({ chatHistory: chatHistoryOf(request) });
    const prompt = contextText.tokenize(this.context.model.tokenizer);
    if (prompt.length + MIN_OUTPUT_TOKENS > this.contextWindow) {
      throw new ModelError(
        'context_too_long',
        `The conversation has ${prompt.length} tokens and the embedded model holds ${this.contextWindow}. Raise the provider's contextWindow if memory allows.`,
      );
    }
    const sequence = this.sequenceFor(prompt);
    await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    const cacheRead = sequence.nextTokenIndex;
    for (let start = cacheRead; start < prompt.length - 1; start += PROMPT_STEP) {
      progress.signal.throwIfAborted();
      progress.stream('text', '');
      await sequence.evaluateWithoutGeneratingNewTokens(
        prompt.slice(start, Math.min(start + PROMPT_STEP, prompt.length - 1)),
      );
    }
    const writer = new SequenceWriter(sequence, prompt.slice(-1), progress);
    const completion = await writeTurn(writer, request, progress.stream);
    return { ...completion, tokens: { input: prompt.length, output: writer.written, cacheRead } };
  }

  /** The sequence that holds most of this conversation already, else the one unused for longest. */
  private sequenceFor(prompt: Token[]): LlamaContextSequence {
    const shared = (sequence: LlamaContextSequence): number =>
      sequence.compareContextTokens(prompt).firstDifferentIndex;
    const warm = this.sequences.filter((sequence) => shared(sequence) > sequence.nextTokenIndex / 3);
    const chosen = (warm.sort((a, b) => shared(b) - shared(a))[0] ?? this.sequences[0]) as LlamaContextSequence;
    this.sequences = [...this.sequences.filter((sequence) => sequence !== chosen), chosen];
    return chosen;
  }
}
