import { basename } from 'node:path';
import type { Grant } from '../../../shared/events/tools.ts';
import type { RuleOffer } from '../../../shared/rules.ts';
import { hasTrait } from '../catalogue.ts';
import { wordsOf } from './words.ts';

/** With free arguments these run anything at all, or destroy, so only an exact command is offered. */
const NEVER_OPEN =
  /^((ba|z|da|k|fi)?sh|env|exec|eval|command|builtin|source|\.|time|timeout|nice|nohup|sudo|doas|su|xargs|find|awk|sed|watch|ssh|rm|dd|node|deno|python[\d.]*|perl|ruby|php)$/;
/** The word after these is part of what is run. */
const TAKES_NAME = /^(run|exec|x|dlx|-m)$/;
/** The way that models run a command in a subfolder. */
const IN_FOLDER = /^ *cd +([\p{L}\p{N}_./-]+) *&& */u;
const NAME = /^[a-z][\w:-]*$/i;
const HAS_SUBCOMMANDS =
  /^(git|npm|npx|pnpm|yarn|bun|bunx|cargo|go|uv|uvx|pip3?|poetry|docker|dotnet|gh|make|just|mvn|gradlew?|bundle)$/;

/** Such as `npm run lint` of `npm run lint -- --fix`, or `ls` of `ls -l src`. */
function stemOf(words: string[]): string[] | undefined {
  const [program = '', second = '', third = ''] = words;
  const name = basename(program);
  const runsModule = name.startsWith('python') && second === '-m';
  if (NEVER_OPEN.test(name) && !runsModule) return undefined;
  if (!HAS_SUBCOMMANDS.test(name) && !runsModule) return [program];
  if (TAKES_NAME.test(second)) return NAME.test(third) && !NEVER_OPEN.test(third) ? words.slice(0, 3) : undefined;
  return NAME.test(second) && !NEVER_OPEN.test(second) ? words.slice(0, 2) : undefined;
}

/** The narrowest grant that covers a call whose arguments are valid. Undefined for a compound command. */
export function grantOf(tool: string, args: unknown): Grant | undefined {
  const { command, network, url } = args as { command: string; network?: boolean; url: string };
  if (hasTrait(tool, 'network') && url) return { tool, words: [new URL(url).origin] };
  if (!hasTrait(tool, 'executes')) return { tool };
  const [start = '', folder] = IN_FOLDER.exec(command) ?? [];
  const words = wordsOf(command.slice(start.length));
  return words && { tool, words, folder, network: network || undefined };
}

export function offerOf(tool: string, args: unknown): RuleOffer {
  const exact = grantOf(tool, args);
  if (!exact) return { grants: [], obstacle: 'compound' };
  const stem = hasTrait(tool, 'executes') && exact.words && stemOf(exact.words);
  return { grants: stem ? [exact, { ...exact, words: stem, open: true }] : [exact] };
}

export function covers(rule: Grant, wanted: Grant): boolean {
  const [allowed = [], asked = []] = [rule.words, wanted.words];
  if (rule.tool !== wanted.tool || rule.folder !== wanted.folder || (wanted.network && !rule.network)) return false;
  if (!rule.open && (wanted.open || allowed.length !== asked.length)) return false;
  return allowed.every((word, index) => word === asked[index]);
}
