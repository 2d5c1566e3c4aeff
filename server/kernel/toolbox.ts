import { z } from 'zod';
import { estimateTokens } from './context.ts';
import type { Tool, ToolSpec } from './ports.ts';

export interface Offer {
  spec: ToolSpec;
  tokens: number;
}

function offerOf({ name, description, schema, parameters }: Tool): Offer {
  const { $schema: _dialect, ...plain } = parameters ?? z.toJSONSchema(schema, { io: 'input' });
  const spec = { name, description, parameters: plain };
  return { spec, tokens: estimateTokens(JSON.stringify(spec)) };
}

/** Every tool that the court knows, built in or not. */
export class Toolbox {
  private readonly entries = new Map<string, { tool: Tool; offer: Offer }>();

  add(tool: Tool): void {
    this.entries.set(tool.name, { tool, offer: offerOf(tool) });
  }

  remove(name: string): void {
    this.entries.delete(name);
  }

  get(name: string): Tool | undefined {
    return this.entries.get(name)?.tool;
  }

  all(): Tool[] {
    return [...this.entries.values()].map(({ tool }) => tool);
  }

  /** The tools that a role's patterns name, always in the same order. */
  offers(patterns: readonly string[]): Offer[] {
    const names = patterns.flatMap((pattern) =>
      pattern.endsWith('*')
        ? [...this.entries.keys()].filter((name) => name.startsWith(pattern.slice(0, -1))).sort()
        : pattern,
    );
    return [...new Set(names)].flatMap((name) => this.entries.get(name)?.offer ?? []);
  }
}
