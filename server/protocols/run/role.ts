import { isOrdered } from '../../../shared/inspect.ts';
import { namesOfTool } from '../../../shared/stand-ins.ts';
import type { Role, Ruling, Screening } from '../../kernel/ports.ts';
import { CHARTERS } from '../../officials/charters.ts';
import { hasTrait, TRAITS_BY_TOOL } from '../../tools/catalogue.ts';
import { plainName } from '../load/resolve.ts';
import { type Post, postOf } from './post.ts';
import { instructionsOf, usesRalph } from './prompt.ts';

/** Ralph's hats can do whatever a coding agent can. Each risky call still waits for approval. */
const HAT_TOOLS = [...new Set([...Object.keys(TRAITS_BY_TOOL), ...CHARTERS.works.tools, 'save_memory'])];

/** A hat hands work on by topics. Through `delegate` it could have another use a tool that it is denied. */
function barredTools({ run, hat }: Post): string[] {
  const denied = hat?.disallowedTools ?? [];
  return [
    'delegate',
    ...denied,
    // A move writes one file and removes another.
    ...(denied.some((tool) => hasTrait(tool, 'writes') && !hasTrait(tool, 'executes')) ? ['move_files'] : []),
    ...(run.protocol.memories ? [] : ['save_memory', 'search_memory']),
  ];
}

function isBarred(post: Post, tool: string): boolean {
  return barredTools(post).some((barred) =>
    barred.endsWith('*') ? tool.startsWith(barred.slice(0, -1)) : namesOfTool(tool).includes(barred),
  );
}

export function roleUnderHat(role: Role, post: Post, backends: Record<string, string>): Role {
  const { hat, run } = post;
  const backend = hat ? hat.backend : run.protocol.backend;
  const mapped = Object.entries(backends).find(([name]) => plainName(name) === plainName(backend ?? ''))?.[1];
  const tools = [...role.tools, ...(hat?.official ? [] : HAT_TOOLS), 'publish', ...(usesRalph(post) ? ['ralph'] : [])];
  const aboutDelegating = (line: string): boolean =>
    line === CHARTERS.chancellor.instructions || line.startsWith('Officials: ');
  const own = role.instructions.split('\n').filter((line) => !aboutDelegating(line));
  return {
    instructions: `${own.join('\n')}\n\n${instructionsOf(post)}`,
    model: hat?.model ?? mapped ?? role.model,
    tools: [...new Set(tools)].filter((tool) => !isBarred(post, tool)),
  };
}

/** Catches the tools that a role gets by a pattern, or from a feature installed later. */
export function screenBarred(screening: Screening, servedByProtocol: boolean): Ruling | undefined {
  const post = postOf(screening);
  const { call } = screening;
  if (!post || servedByProtocol || isOrdered(screening) || !isBarred(post, call.name)) return undefined;
  return { action: 'block', reason: `This hat may not use ${call.name}.` };
}
