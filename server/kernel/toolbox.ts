import { z } from 'zod';
import { estimateTokens } from './context.ts';
import { FIND_TOOLS, standInsFor } from './deferred.ts';
import type { Role, Tool, ToolSpec } from './ports.ts';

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

interface Entry {
  tool: Tool;
  offer: Offer;
}

/** They are checked when the call comes, and a model that breaks one is told. Sent ahead, they are paid for on every call. */
const BOUNDS = ['minLength', 'maxLength', 'minimum', 'maximum', 'exclusiveMinimum', 'minItems', 'maxItems'];

function withoutBounds({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  for (const bound of BOUNDS) delete jsonSchema[bound];
}

function offerOf({ name, description, kind, advanced }: Tool, parameters: ToolSpec['parameters']): Offer {
  const spec = { name, description, parameters };
  return { spec: { ...spec, kind, advanced }, tokens: estimateTokens(JSON.stringify(spec)) };
}

function wholeOffer(tool: Tool): Offer {
  const { $schema: _dialect, ...plain } =
    tool.parameters ?? z.toJSONSchema(tool.schema, { io: 'input', override: withoutBounds });
  return offerOf(tool, plain);
}

function shortOffer({ tool, offer }: Entry): Offer | undefined {
  const { short } = tool;
  if (!short) return offer;
  if (short === 'unlisted') return undefined;
  const { parameters } = offer.spec;
  const kept = Object.entries(parameters.properties ?? {}).filter(([name]) => !short.without.includes(name));
  const description = short.description ?? tool.description;
  return offerOf({ ...tool, description }, { ...parameters, properties: Object.fromEntries(kept) });
}

const tokensOf = (offers: Offer[]): number => offers.reduce((sum, { tokens }) => sum + tokens, 0);

/** Every tool that the court knows, built in or not. */
export class Toolbox {
  private readonly entries = new Map<string, Entry>();
  private readonly chosen = new Map<string, Offers>();

  add(tool: Tool): void {
    this.chosen.clear();
    this.entries.set(tool.name, { tool, offer: wholeOffer(tool) });
  }

  remove(name: string): void {
    this.chosen.clear();
    this.entries.delete(name);
  }

  get(name: string): Tool | undefined {
    return this.entries.get(name)?.tool;
  }

  /** The tools that a role's patterns name, always in the same order. */
  offers({ tools, short = false }: Role): Offers {
    const key = `${short} ${tools.join(' ')}`;
    const offers = this.chosen.get(key) ?? this.choose(tools, short);
    this.chosen.set(key, offers);
    return offers;
  }

  private choose(patterns: readonly string[], short: boolean): Offers {
    const names = patterns.flatMap((pattern) =>
      pattern.endsWith('*')
        ? [...this.entries.keys()].filter((name) => name.startsWith(pattern.slice(0, -1))).sort()
        : pattern,
    );
    const entries = [...new Set(names)].flatMap((name) => this.entries.get(name) ?? []);
    const specs = entries.map(({ offer }) => offer.spec);
    const offers = entries.flatMap((entry) => (short ? shortOffer(entry) : entry.offer) ?? []);
    const listed = offers.map(({ spec }) => spec);
    const further = offers.filter(({ spec }) => this.get(spec.name)?.deferrable);
    const find = this.entries.get(FIND_TOOLS)?.offer.spec;
    if (!find || (further.length <= DEFER_ABOVE.tools && tokensOf(further) <= DEFER_ABOVE.tokens))
      return { specs, shown: listed, deferred: [], tokens: tokensOf(offers) };
    const deferred = further.map(({ spec }) => spec);
    const shown = [...listed.filter((spec) => !deferred.includes(spec)), ...standInsFor(deferred, find)];
    return { specs: [...specs, find], shown, deferred, tokens: estimateTokens(JSON.stringify(shown)) };
  }
}
