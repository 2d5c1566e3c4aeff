import type { Effect } from '../../kernel/ports.ts';
import { type Completion, parseArguments, type Tokens } from '../adapter.ts';
import { brokenStream, refusalOf, type Target } from '../failures.ts';
import { ThinkSplitter } from '../tagged-text.ts';
import type { Carry } from './request.ts';

interface CallDelta {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string | object };
  /** Gemini's thought signature. */
  extra_content?: unknown;
}

interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
}

interface Delta {
  content?: string | { text?: string }[] | null;
  refusal?: string | null;
  reasoning_content?: string | null;
  reasoning?: string | null;
  reasoning_details?: ReasoningDetail[] | null;
  tool_calls?: CallDelta[] | null;
}

interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[] | null;
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
    prompt_cache_hit_tokens?: number;
  } | null;
  error?: { code?: unknown };
  system_fingerprint?: string;
  /** Only llama.cpp sends these. */
  timings?: { cache_n?: number };
}

interface PartialCall {
  index?: number;
  ref: string;
  name: string;
  text: string;
  carry?: unknown;
}

/** Finish reasons that mean the server gave up, not the model. The second is DeepSeek's. */
const ABANDONED = new Set(['error', 'insufficient_system_resource']);

/** Builds one reply from the chunks of a chat completion. */
export class ReplyReader {
  server?: 'ollama' | 'llama.cpp';
  private readonly content: ThinkSplitter;
  private readonly calls: PartialCall[] = [];
  private readonly details: ReasoningDetail[] = [];
  private reasoning = '';
  private field: Carry['field'];
  private tokens?: Tokens;
  private finishReason?: string;
  private done = false;

  constructor(
    private readonly target: Target,
    private readonly effect: Effect,
  ) {
    this.content = new ThinkSplitter((channel, text) => effect.stream(channel, text));
  }

  /** True at the end of the stream. */
  read(data: string): boolean {
    this.done = data.startsWith('[DONE]');
    if (this.done) return true;
    const { choices, usage, error, system_fingerprint, timings }: Chunk = JSON.parse(data);
    if (error) throw refusalOf(this.target, Number(error.code) >= 400 ? Number(error.code) : 500, {}, data);
    if (system_fingerprint === 'fp_ollama') this.server = 'ollama';
    if (timings) this.server = 'llama.cpp';
    if (typeof usage?.prompt_tokens === 'number') {
      this.tokens = {
        input: usage.prompt_tokens,
        output: usage.completion_tokens ?? 0,
        cacheRead: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? timings?.cache_n,
        cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
      };
    }
    const choice = choices?.[0];
    const delta = choice?.delta ?? choice?.message;
    if (delta) this.readDelta(delta);
    if (choice?.finish_reason) this.finishReason = choice.finish_reason;
    return false;
  }

  finish(): Completion {
    this.content.end();
    const calls = this.calls.map(({ ref, name, text, carry }) => ({ ref, name, args: parseArguments(text), carry }));
    const whole = this.finishReason
      ? !ABANDONED.has(this.finishReason)
      : this.done && calls.every((call) => typeof call.args !== 'string');
    if (!whole) throw brokenStream(this.target.provider);
    const details = this.details.length > 0 ? this.details : undefined;
    return {
      text: this.content.text,
      thinking: this.reasoning + this.content.thinking || undefined,
      carry: this.field || details ? ({ field: this.field, details } satisfies Carry) : undefined,
      calls,
      tokens: this.tokens,
      truncated: this.finishReason === 'length' || this.finishReason === 'content_filter' || undefined,
    };
  }

  private readDelta(delta: Delta): void {
    if (typeof delta.reasoning_content === 'string') this.field = 'reasoning_content';
    else if (delta.reasoning) this.field ??= 'reasoning';
    const reasoning = delta.reasoning_content || delta.reasoning;
    if (reasoning) {
      this.reasoning += reasoning;
      this.effect.stream('thinking', reasoning);
    }
    for (const detail of delta.reasoning_details ?? []) this.readDetail(detail);
    const text = Array.isArray(delta.content) ? delta.content.map((part) => part.text ?? '').join('') : delta.content;
    if (text && typeof text !== 'string') throw brokenStream(this.target.provider);
    if (text || delta.refusal) this.content.push(text || delta.refusal || '');
    for (const call of delta.tool_calls ?? []) this.readCall(call);
  }

  /** A block's text comes in pieces, and its signature with the last one. */
  private readDetail(detail: ReasoningDetail): void {
    const last = this.details.at(-1);
    if (last?.type === 'reasoning.text' && last.type === detail.type && last.index === detail.index) {
      Object.assign(last, detail, { text: (last.text ?? '') + (detail.text ?? '') });
    } else this.details.push(detail);
  }

  /** Gemini sends no index and Ollama gives every call index 0, so a new id or name also begins a new call. */
  private readCall({ index, id, function: part, extra_content }: CallDelta): void {
    let call = this.calls.findLast(
      (open) => (index ?? open.index) === open.index && (!id || !open.ref || open.ref === id),
    );
    const repeatsName = call?.name && part?.name && part.arguments;
    if (!call || (repeatsName && call.text && typeof parseArguments(call.text) !== 'string')) {
      call = { index, ref: '', name: '', text: '' };
      this.calls.push(call);
    }
    call.ref ||= id ?? '';
    call.name ||= part?.name ?? '';
    call.carry ??= extra_content;
    const text = part?.arguments ?? '';
    call.text += typeof text === 'string' ? text : JSON.stringify(text);
  }
}
