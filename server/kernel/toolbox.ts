import { z } from 'zod';
import { estimateTokens } from './context.ts';
import { FIND_TOOLS, standInsFor } from './deferred.ts';
import type { Tool, ToolSpec } from './ports.ts';

/** Below both, finding a schema would cost more, as a model call, than sending them all. */
const DEFER_ABOVE = { tools: 30, tokens: 4000 };

export interface Offers {
  /** What may be called. */
  specs: readonly ToolSpec[];
  /** What the model is sent, and what it must look up. */
  shown: readonly ToolSpec[];
  deferred: readonly ToolSpec[];
  tokens: number;
}

interface Offer {
  spec: ToolSpec;
  tokens: number;
}

/** They are checked when the call comes, and a model that breaks one is told. Sent ahead, they are paid for on every call. */
const BOUNDS = ['minLength', 'maxLength', 'minimum', 'maximum', 'exclusiveMinimum', 'minItems', 'maxItems'];

function withoutBounds({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  for (const bound of BOUNDS) delete jsonSchema[bound];
}

function offerOf(tool: Tool): Offer {
  const { name, description, schema, parameters, kind, advanced } = tool;
  const { $schema: _dialect, ...plain } =
    parameters ?? z.toJSONSchema(schema, { io: 'input', override: withoutBounds });
  const spec = { name, description, parameters: plain };
  return { spec: { ...spec, kind, advanced }, tokens: estimateTokens(JSON.stringify(spec)) };
}

const tokensOf = (offers: Offer[]): number => offers.reduce((sum, { tokens }) => sum + tokens, 0);

/** Every tool that the court knows, built in or not. */
export class Toolbox {
  private readonly entries = new Map<string, { tool: Tool; offer: Offer }>();
  private readonly chosen = new Map<string, Offers>();

  add(tool: Tool): void {
    this.chosen.clear();
    this.entries.set(tool.name, { tool, offer: offerOf(tool) });
  }

  remove(name: string): void {
    this.chosen.clear();
    this.entries.delete(name);
  }

  get(name: string): Tool | undefined {
    return this.entries.get(name)?.tool;
  }

  /** The tools that a role's patterns name, always in the same order. */
  offers(patterns: readonly string[]): Offers {
    const key = patterns.join(' ');
    const offers = this.chosen.get(key) ?? this.choose(patterns);
    this.chosen.set(key, offers);
    return offers;
  }

  private choose(patterns: readonly string[]): Offers {
    const names = patterns.flatMap((pattern) =>
      pattern.endsWith('*')
        ? [...this.entries.keys()].filter((name) => name.startsWith(pattern.slice(0, -1))).sort()
        : pattern,
    );
    const offers = [...new Set(names)].flatMap((name) => this.entries.get(name)?.offer ?? []);
    const specs = offers.map(({ spec }) => spec);
    const further = offers.filter(({ spec }) => this.get(spec.name)?.deferrable);
    const find = this.entries.get(FIND_TOOLS)?.offer.spec;
    if (!find || (further.length <= DEFER_ABOVE.tools && tokensOf(further) <= DEFER_ABOVE.tokens))
      return { specs, shown: specs, deferred: [], tokens: tokensOf(offers) };
    const deferred = further.map(({ spec }) => spec);
    const shown = [...specs.filter((spec) => !deferred.includes(spec)), ...standInsFor(deferred, find)];
    return { specs: [...specs, find], shown, deferred, tokens: estimateTokens(JSON.stringify(shown)) };
  }
}
