import type { EventOf } from './events/index.ts';
import type { Grant } from './events/tools.ts';

export type RuleScope = 'edict' | 'workspace';

/** `GET /api/rules` */
export interface Rule extends Grant {
  id: string;
  at: number;
  workspace: string;
  /** Null for a rule that always holds in its workspace. */
  edictId: string | null;
}

/** `GET /api/approvals/:id/rules`: what can be allowed along with this call, narrowest first. */
export interface RuleOffer {
  grants: Grant[];
  /** Why there is nothing. */
  obstacle?: 'no_sandbox' | 'compound' | 'always_asked';
}

export function ruleOf({ id, at, edictId, payload }: EventOf<'rule_added'>): Rule {
  return { id, at, edictId, ...payload };
}

/** As one would type it, with `…` for any further arguments. */
export function grantText({ tool, words, folder, open }: Grant): string {
  const typed = words?.map((word) => (/^[^\s'"\\]+$/.test(word) ? word : JSON.stringify(word)));
  return (folder ? `cd ${folder} && ` : '') + (typed?.join(' ') ?? tool) + (open ? ' …' : '');
}

/** `GET /api/sandbox` */
export interface SandboxState {
  /** Why commands run unconfined. */
  problem: string | null;
}
