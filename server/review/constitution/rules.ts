import picomatch from 'picomatch';
import { z } from 'zod';
import { eventSchemas } from '../../../shared/events/index.ts';
import { ruleActionSchema } from '../../../shared/events/review.ts';
import { coded, fact, type Sentence } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { tokensOf } from '../../../shared/usage.ts';
import { messageOf } from '../../errors.ts';
import { parseYamlFile } from '../../settings/parse.ts';

export const CONSTITUTION_FILE = 'constitution.yaml';
const MOST_RULES = 200;

const lowerCase = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const oneOrMany = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item).min(1)).optional();

const name = z.preprocess(lowerCase, z.string().min(1));
const eventType = name.refine(
  (type) => Object.hasOwn(eventSchemas, type) && type !== 'rule_triggered',
  coded('ruleEventUnknown'),
);

const conditionsSchema = z.strictObject({
  event: oneOrMany(eventType),
  official: oneOrMany(name),
  tool: oneOrMany(name),
  path: oneOrMany(z.string().min(1)),
  command: z
    .string()
    .transform((source, context) => {
      try {
        return new RegExp(source, 'i');
      } catch (error) {
        context.addIssue({ code: 'custom', message: messageOf(error) });
        return z.NEVER;
      }
    })
    .optional(),
  count: z.int().nonnegative().optional(),
  usd: z.number().nonnegative().optional(),
  tokens: z.int().nonnegative().optional(),
});

const ruleSchema = z
  .strictObject({
    id: z.string().trim().min(1).max(80),
    when: conditionsSchema.optional(),
    action: z.preprocess(lowerCase, z.enum([...ruleActionSchema.options, 'off'])),
    message: z.string().max(1000).optional(),
  })
  .refine(({ action, when }) => action === 'off' || Object.keys(when ?? {}).length > 0, {
    path: ['when'],
    error: coded('ruleUnconditional'),
  });

const fileSchema = z.strictObject({
  rules: z
    .array(ruleSchema)
    .max(MOST_RULES)
    .refine((rules) => new Set(rules.map(({ id }) => id)).size === rules.length, coded('ruleIdTwice'))
    .default([]),
});

export type WrittenRule = Omit<z.infer<typeof ruleSchema>, 'message'> & { message?: Sentence };

/** A call about to be made, or an event, as rules see it. */
export interface Deed {
  official: string;
  tool?: string;
  /** From the workspace: as it was named and, if that differs, where it leads. */
  paths(): string[];
  command?: string;
}

export interface Rule {
  id: string;
  action: z.infer<typeof ruleActionSchema>;
  message: Sentence;
  /** The types of event that it watches. Absent for a rule that screens calls before they run. */
  events?: string[];
  /** How many matching deeds one edict may have before the rule acts. */
  count: number;
  usd?: number;
  tokens?: number;
  matches(deed: Deed): boolean;
}

export function parseRules(text: string): WrittenRule[] {
  return parseYamlFile(CONSTITUTION_FILE, fileSchema, text).rules;
}

/** As in .gitignore, a bare name is found in any folder, and a folder stands for all that is in it. */
function globsOf(pattern: string): string[] {
  const plain = pattern.replaceAll('\\', '/').replace(/\/+$/, '');
  const glob = plain.includes('/') ? plain.replace(/^\.?\//, '') : `**/${plain}`;
  return [glob, `${glob}/**`];
}

function compile({ id, action, message, when = {} }: WrittenRule): Rule[] {
  if (action === 'off') return [];
  const { event, official, tool, path, command, count = 0, usd, tokens } = when;
  const isTool = tool && picomatch(tool, { nocase: true });
  const isPath = path && picomatch(path.flatMap(globsOf), { dot: true, nocase: true });
  const matches = (deed: Deed): boolean =>
    (!official || official.includes(deed.official)) &&
    (!isTool || isTool(deed.tool ?? '')) &&
    (!command || (deed.command !== undefined && command.test(deed.command))) &&
    (!isPath || deed.paths().some((named) => isPath(named)));
  // Only model calls cost anything, so a rule about cost alone watches those.
  const costOnly = !(tool || path || command) && (usd !== undefined || tokens !== undefined);
  const events = event ?? (costOnly ? ['model_finished'] : undefined);
  return [{ id, action, message: message ?? fact('ruleUnexplained'), events, count, usd, tokens, matches }];
}

/** The emperor's rules come after the built-in ones, and take the place of those with the same id. */
export function combine(builtIn: WrittenRule[], own: WrittenRule[]): Rule[] {
  return [...builtIn.filter(({ id }) => own.every((rule) => rule.id !== id)), ...own].flatMap(compile);
}

export function isOverCost({ usd, tokens }: Rule, { usage }: Memorial): boolean {
  return (usd === undefined || usage.knownUsd > usd) && (tokens === undefined || tokensOf(usage) > tokens);
}

export function hasTriggered({ review }: Memorial, rule: Rule, call?: string): boolean {
  return review?.breaches.some((breach) => breach.rule === rule.id && (!call || breach.call === call)) ?? false;
}
