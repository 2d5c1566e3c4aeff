import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TRAITS, type Trait } from '../../shared/tools.ts';
import type { BuiltIn, Holder } from './built-in.ts';

const files = readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' }).filter((name) =>
  /\.tool\.[jt]s$/.test(name),
);

export const BUILT_INS: BuiltIn[] = await Promise.all(
  files.sort().map(async (name) => (await import(pathToFileURL(join(import.meta.dirname, name)).href)).default),
);

const rank = (traits: Trait[]): number => Math.max(...traits.map((trait) => TRAITS.indexOf(trait)));
/** The harmless ones first, which is the order in which models should reach for them. */
const described = BUILT_INS.flatMap(({ tools }) => Object.entries(tools)).sort(
  ([, a], [, b]) => rank(a.traits) - rank(b.traits),
);

/** Other tools, such as those of MCP servers, have none that the court can vouch for. */
export const TRAITS_BY_TOOL: Record<string, Trait[]> = Object.fromEntries(
  described.map(([name, { traits }]) => [name, traits]),
);

export function hasTrait(name: string, trait: Trait): boolean {
  return Object.hasOwn(TRAITS_BY_TOOL, name) && Boolean(TRAITS_BY_TOOL[name]?.includes(trait));
}

/** The tools whose furthest reach is `trait`. */
export function toolsThat(trait: Trait): string[] {
  return described.filter(([, { traits }]) => TRAITS[rank(traits)] === trait).map(([name]) => name);
}

export function toolsHeldBy(holder: Holder): string[] {
  return described.filter(([, { heldBy }]) => heldBy.includes(holder)).map(([name]) => name);
}
