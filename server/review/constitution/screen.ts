import { fact, inEnglish } from '../../../shared/facts/index.ts';
import type { Call, Memorial } from '../../../shared/memorial.ts';
import { namesOfTool } from '../../../shared/stand-ins.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import type { Hooks, Ruling, Screening } from '../../kernel/ports.ts';
import type { Constitution } from './constitution.ts';
import { deedOfCall, deedsOfTouch } from './deeds.ts';
import { hasTriggered, isOverCost, type Rule } from './rules.ts';

/** The calls asked for before this one. Those that were refused or rejected did nothing, and do not count. */
function callsBefore(memorial: Memorial, call: Call): Call[] {
  const calls = Object.values(memorial.assignments)
    .flatMap(({ steps }) =>
      steps.flatMap((step) => ('calls' in step ? step.calls.map((made) => ({ made, at: step.at })) : [])),
    )
    .sort((a, b) => a.at - b.at)
    .map(({ made }) => made);
  const position = calls.indexOf(call);
  return calls.filter(
    (other, index) =>
      other !== call && (other.startedAt !== undefined || (index < position && other.status !== 'finished')),
  );
}

/** Rules about calls: they act before the call runs. */
export function screeningHooks({ kernel, home }: Court, constitution: Constitution): Hooks {
  function applies(rule: Rule, { memorial, call, touches = [] }: Screening): boolean {
    const matches = (made: Call): boolean =>
      namesOfTool(made.name).some((tool) => rule.matches({ ...deedOfCall(home, memorial, made), tool }));
    const deed = deedOfCall(home, memorial, call);
    // A rule that fits the command itself has had its say before the command ran.
    const touched =
      call.drafted && !rule.matches(deed)
        ? touches.filter((touch) => deedsOfTouch(deed, touch).some(rule.matches))
        : [];
    const deeds = call.drafted ? touched.length : Number(matches(call));
    if (deeds === 0 || !isOverCost(rule, memorial)) return false;
    return deeds > rule.count || callsBefore(memorial, call).filter(matches).length + deeds > rule.count;
  }

  return {
    name: 'constitution',
    admit(): undefined {
      if (constitution.loaded) return;
      throw new CourtError('unavailable', fact('constitutionBroken', { cause: constitution.problem ?? '' }));
    },
    screen(screening): Ruling | undefined {
      const { memorial, assignment, call } = screening;
      const applying = constitution.screening.filter((rule) => applies(rule, screening));
      if (applying.length === 0 || call.status === 'finished') return undefined;
      const block = applying.find(({ action }) => action === 'block');
      for (const rule of block ? [block] : applying) {
        const { id, action, message } = rule;
        // A call is screened again after its approval, and one warning about the same thing is enough.
        if (hasTriggered(memorial, rule, action === 'warn' ? undefined : call.id)) continue;
        const breach = { rule: id, action, message, assignment: assignment.id, call: call.id };
        kernel.record(memorial, 'rule_triggered', breach, { source: 'kernel' });
      }
      if (block)
        return {
          action: 'block',
          reason: `Blocked by the rule "${block.id}": ${inEnglish(block.message)} Do not work around it.`,
        };
      const ask = applying.find(({ action }) => action === 'approve');
      return ask && { action: 'ask', reason: fact('rule', { rule: ask.id, cause: ask.message }) };
    },
  };
}
