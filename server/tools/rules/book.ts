import type { CourtEvent } from '../../../shared/events/index.ts';
import type { Grant } from '../../../shared/events/tools.ts';
import { fact } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { type Rule, type RuleScope, ruleOf } from '../../../shared/rules.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import { realLocation } from '../../workspace/paths.ts';
import { covers } from './grants.ts';

const BY_EMPEROR = { source: 'emperor' };

/** A workspace's rules are events of the court. An edict's are in its memorial, and go with it. */
export class RuleBook {
  private readonly standing = new Map<string, Rule>();

  constructor(private readonly court: Court) {
    for (const event of court.journal.courtEvents(['rule_added', 'rule_revoked'])) this.fold(event);
  }

  /** Those of every workspace, and of the edicts that are not finished. */
  list(): Rule[] {
    const ofEdicts = [...this.court.kernel.live.values()].flatMap((memorial) => memorial.rules ?? []);
    return [...this.standing.values(), ...ofEdicts].sort((a, b) => b.at - a.at);
  }

  covering(memorial: Memorial, wanted: Grant): Rule | undefined {
    const rules = [...this.standing.values(), ...(memorial.rules ?? [])].filter((rule) => covers(rule, wanted));
    return rules.find(({ workspace }) => workspace === realLocation(memorial.edict.workspace));
  }

  add(memorial: Memorial, scope: RuleScope, grant: Grant): void {
    const known = this.covering(memorial, grant);
    if (known && (scope === 'edict' || known.edictId === null)) return;
    const payload = { ...grant, workspace: realLocation(memorial.edict.workspace) };
    this.fold(this.court.kernel.record(scope === 'edict' ? memorial : null, 'rule_added', payload, BY_EMPEROR));
  }

  revoke(id: string): void {
    const { kernel } = this.court;
    const rule = this.list().find((listed) => listed.id === id);
    if (!rule) throw new CourtError('not_found', fact('noRule', { id }));
    const memorial = rule.edictId === null ? null : kernel.require(rule.edictId);
    this.fold(kernel.record(memorial, 'rule_revoked', { rule: id }, BY_EMPEROR));
  }

  private fold(event: CourtEvent): void {
    if (event.edictId !== null) return;
    if (event.type === 'rule_added') this.standing.set(event.id, ruleOf(event));
    if (event.type === 'rule_revoked') this.standing.delete(event.payload.rule);
  }
}
