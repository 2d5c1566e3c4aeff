import type { Shape } from './answers/index.ts';
import type { EventOf } from './events/index.ts';
import type { Grant } from './events/tools.ts';

export type RuleScope = 'edict' | 'workspace';

export type Rule = Shape<'Rule'>;
export type RuleOffer = Shape<'RuleOffer'>;

export function ruleOf({ id, at, edictId, payload }: EventOf<'rule_added'>): Rule {
  return { id, at, edictId, ...payload };
}

/** As one would type it, with `…` for any further arguments. */
export function grantText({ tool, words, folder, open }: Grant): string {
  const typed = words?.map((word) => (/^[^\s'"\\]+$/.test(word) ? word : JSON.stringify(word)));
  return (folder ? `cd ${folder} && ` : '') + (typed?.join(' ') ?? tool) + (open ? ' …' : '');
}
