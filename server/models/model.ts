import { rewritten } from '../../shared/facts/index.ts';
import { causeOf } from '../errors.ts';
import { estimateRequest, estimateTokens } from '../kernel/context.ts';
import { type Effect, type Model, ModelError, type ModelReply, type ModelRequest } from '../kernel/ports.ts';
import type { Adapter, Capacity } from './adapter.ts';
import type { Target } from './failures.ts';
import { tidyHistory } from './history.ts';
import { withFittedArguments } from './loose-arguments.ts';
import { type Tariff, tariffOf } from './prices.ts';
import { isSmallProvider, type Provider } from './provider.ts';
import { Sight } from './sight.ts';
import { simplifyTool } from './simple-tools.ts';
import { ToolOffer } from './tool-schemas.ts';
import { holdsCall } from './written-calls.ts';

/** Assumed until the catalogue or the server says otherwise. */
const USUAL_WINDOW = 128_000;
/** Longer windows are left unused unless asked for: every turn pays for the whole context again. */
const THRIFTY_WINDOW = 200_000;
const CONCURRENCY: Partial<Record<Provider['kind'], number>> = { embedded: 1, 'openai-compatible': 64 };
const VENDOR_CONCURRENCY = 16;

export interface ModelParts {
  name: string;
  provider: Provider;
  id: string;
  /** Those to whom work may be delegated. */
  officials: readonly string[];
  /** Called at the first call, so that start-up loads no provider's code. */
  connect(target: Required<Target>): Promise<Adapter>;
  redact(text: string): string;
}

/** What all providers share: a tidy history in; tokens, cost and key-free errors out. */
export class ProvidedModel implements Model {
  readonly provider: string;
  private readonly capacity: Capacity = {};
  private readonly sight: Sight;
  private readonly offer = new ToolOffer();
  private ready?: Promise<[Adapter, Tariff]>;
  private listedWindow = USUAL_WINDOW;

  constructor(private readonly parts: ModelParts) {
    this.sight = new Sight(parts.provider.kind);
    this.provider = parts.provider.name;
  }

  get concurrency(): number {
    const { concurrency, kind } = this.parts.provider;
    return concurrency ?? this.capacity.concurrency ?? CONCURRENCY[kind] ?? VENDOR_CONCURRENCY;
  }

  get contextWindow(): number {
    const known = this.capacity.contextWindow;
    const chosen = this.parts.provider.contextWindow;
    return chosen ? Math.min(chosen, known ?? chosen) : Math.min(known ?? this.listedWindow, THRIFTY_WINDOW);
  }

  async call(request: ModelRequest, effect: Effect): Promise<ModelReply> {
    const { name, provider, id, officials, connect, redact } = this.parts;
    try {
      this.ready ??= Promise.all([connect({ provider, id, capacity: this.capacity }), tariffOf(provider, id)]);
      const [adapter, tariff] = await this.ready;
      this.listedWindow = tariff.contextWindow ?? USUAL_WINDOW;
      const messages = tidyHistory(request.messages, name);
      const tools = isSmallProvider(provider)
        ? request.tools.map((tool) => simplifyTool(tool, officials))
        : request.tools;
      const { tokens, ...reply } = await this.sight.show(messages, (shown) =>
        this.offer.make({ ...request, tools, messages: shown }, (offered) => adapter(offered, effect)),
      );
      // The server has been restarted with more room since it named its window.
      if (tokens && tokens.input > (this.capacity.contextWindow ?? Infinity)) this.capacity.contextWindow = undefined;
      const counted = tokens ?? {
        input: estimateRequest({ ...request, tools, messages }),
        output: estimateTokens(JSON.stringify([reply.text, reply.thinking, reply.calls])),
      };
      const usage = {
        inputTokens: counted.input,
        outputTokens: counted.output,
        cachedTokens: tokens?.cacheRead,
        usd: tariff.cost(counted),
      };
      // The embedded engine's grammar leaves no doubt what is a call.
      const unsent = reply.calls.length === 0 && provider.kind !== 'embedded' && holdsCall(reply.text, tools);
      const calls = reply.calls.map((call) => withFittedArguments(call, request.tools));
      return { ...reply, calls, usage, unsentCall: unsent || undefined };
    } catch (error) {
      const known = error instanceof ModelError ? error : undefined;
      const kind = effect.signal.aborted ? 'interrupted' : (known?.kind ?? 'bad_request');
      throw new ModelError(kind, rewritten(causeOf(error), redact), known?.retryAfterMs);
    }
  }
}
