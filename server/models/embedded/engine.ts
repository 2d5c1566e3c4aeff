import { totalmem } from 'node:os';
import type { ChatWrapper, LlamaContext, LlamaContextSequence, Token } from 'node-llama-cpp';
import { fact } from '../../../shared/facts/index.ts';
import { ModelError, type ModelRequest } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import type { EngineOptions } from './host.ts';
import { chatHistoryOf } from './prompt.ts';
import { writeTurn } from './turn.ts';
import { type Library, type Progress, SequenceWriter } from './writer.ts';

/** A prompt that leaves less room than this is compacted first. */
const MIN_OUTPUT_TOKENS = 256;
/** Each conversation kept warm takes about 2.4 GB with the default model, and spares reading its prompt again. */
const MEMORY_PER_CONVERSATION = 7 * 2 ** 30;
const MAX_CONVERSATIONS = 3;

/** A GGUF model in memory. It takes one call at a time. */
export class Engine {
  private readonly wrapper: ChatWrapper;
  /** The least recently used comes first. */
  private sequences: LlamaContextSequence[];

  private constructor(
    private readonly library: Library,
    private readonly context: LlamaContext,
  ) {
    this.sequences = Array.from({ length: context.totalSequences }, () => context.getSequence());
    // The file's own template, told not to think aloud: on a CPU that takes minutes for each turn.
    this.wrapper = library.resolveChatWrapper(context.model, {
      type: context.model.fileInfo.metadata.tokenizer.chat_template ? 'jinjaTemplate' : 'auto',
      customWrapperSettings: { jinjaTemplate: { reasoning: false } },
      warningLogs: false,
    });
  }

  static async load({ library: address, file, contextWindow, threads }: EngineOptions): Promise<Engine> {
    const library: Library = await import(address);
    const llama = await library.getLlama({ build: 'never', logLevel: library.LlamaLogLevel.error });
    const model = await llama.loadModel({ modelPath: file });
    const context = await model.createContext({
      contextSize: { max: contextWindow },
      sequences: Math.max(1, Math.min(MAX_CONVERSATIONS, Math.floor(totalmem() / MEMORY_PER_CONVERSATION))),
      threads: threads ?? llama.cpuMathCores,
    });
    return new Engine(library, context);
  }

  get contextWindow(): number {
    return this.context.contextSize;
  }

  async complete(request: ModelRequest, progress: Progress): Promise<Completion> {
    const { contextText } = this.wrapper.generateContextState({ chatHistory: chatHistoryOf(request) });
    const { model } = this.context;
    // As plain text, so that nothing in it can pass for one of the template's own tokens.
    const opening = model.tokenize(request.form?.opening ?? '', false, 'trimLeadingSpace');
    const prompt = [...contextText.tokenize(model.tokenizer), ...opening];
    if (prompt.length + MIN_OUTPUT_TOKENS > this.contextWindow) {
      throw new ModelError('context_too_long', fact('embeddedWindow', { n: prompt.length, limit: this.contextWindow }));
    }
    const sequence = this.sequenceFor(prompt);
    const cacheRead = sequence.compareContextTokens(prompt).firstDifferentIndex;
    const writer = new SequenceWriter(sequence, prompt, progress, this.library);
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
