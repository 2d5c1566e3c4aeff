import type { CourtEvent } from '../../../shared/events/index.ts';
import { type Call, isLive, type Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import type { Hooks, Ruling, Screening } from '../../kernel/ports.ts';
import type { Constitution } from './constitution.ts';
import { deedOfCall, deedOfEvent, sceneOf } from './deeds.ts';
import type { Rule } from './rules.ts';

function isOverCost({ usd, tokens }: Rule, { usage }: Memorial): boolean {
  return (
    (usd === undefined || usage.knownUsd > usd) &&
    (tokens === undefined || usage.inputTokens + usage.outputTokens > tokens)
  );
}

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

function hasTriggered({ review }: Memorial, rule: Rule, call?: string): boolean {
  return review?.breaches.some((breach) => breach.rule === rule.id && (!call || breach.call === call)) ?? false;
}

/** Rules about calls: they act before the call runs. */
export function screeningHooks({ kernel, home }: Court, constitution: Constitution): Hooks {
  function applies(rule: Rule, { memorial, call }: Screening): boolean {
    const matches = (made: Call): boolean => rule.matches(deedOfCall(home, memorial, made));
    if (!matches(call) || !isOverCost(rule, memorial)) return false;
    return rule.count === 0 || callsBefore(memorial, call).filter(matches).length >= rule.count;
  }

  return {
    name: 'constitution',
    admit(): undefined {
      if (constitution.loaded) return;
      throw new CourtError(
        'unavailable',
        `No edict is taken until the constitution can be read. ${constitution.problem}`,
      );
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
          reason: `Blocked by the rule "${block.id}": ${block.message} Do not work around it.`,
        };
      const ask = applying.find(({ action }) => action === 'approve');
      return ask && { action: 'ask', reason: `Rule ${ask.id}: ${ask.message}` };
    },
  };
}

/** Rules about events: they act once the event has happened, and before the edict takes another step. */
export function watchingHooks({ kernel, journal, home }: Court, constitution: Constitution): Hooks {
  const unseen = new WeakMap<Memorial, CourtEvent[]>();
  const counts = new WeakMap<Memorial, WeakMap<Rule, number>>();

  /** The count starts from the journal, so that it outlives a restart. */
  function countWith(rule: Rule, memorial: Memorial, event: CourtEvent): number {
    const own = counts.get(memorial) ?? new WeakMap<Rule, number>();
    counts.set(memorial, own);
    let before = own.get(rule);
    if (before === undefined) {
      kernel.writer.flush();
      before = journal
        .eventsOf(memorial.id)
        .filter(({ seq, type }) => seq < event.seq && rule.events?.includes(type))
        .filter((earlier) => rule.matches(deedOfEvent(home, memorial, earlier))).length;
    }
    own.set(rule, before + 1);
    return before + 1;
  }

  function applies(rule: Rule, memorial: Memorial, event: CourtEvent): boolean {
    if (!rule.matches(deedOfEvent(home, memorial, event))) return false;
    if (rule.count > 0 && countWith(rule, memorial, event) <= rule.count) return false;
    // A threshold is crossed once: after the emperor has resumed, the edict is not stopped at every step.
    const threshold = rule.count > 0 || rule.usd !== undefined || rule.tokens !== undefined;
    const once = rule.action === 'warn' || (threshold && rule.action === 'approve');
    return isOverCost(rule, memorial) && !(once && hasTriggered(memorial, rule));
  }

  function act({ id: rule, action, message }: Rule, memorial: Memorial, event: CourtEvent, ending: boolean): void {
    const assignment = sceneOf(memorial, event);
    const breach = { rule, action, message, assignment: assignment?.id };
    const { id } = kernel.record(memorial, 'rule_triggered', breach, { source: 'kernel', parent: event.id });
    const reason = `Rule ${rule}: ${message}`;
    if (ending || action === 'warn') return;
    if (action === 'block') kernel.finish(memorial, { status: 'rejected', issues: [reason] });
    else if (memorial.status !== 'paused') {
      kernel.record(memorial, 'edict_paused', { by: 'rule', reason: `${reason} Resume to go on.` }, { parent: id });
    }
  }

  function examine(memorial: Memorial, ending: boolean): void {
    const events = unseen.get(memorial) ?? [];
    unseen.delete(memorial);
    for (const event of events) {
      for (const rule of constitution.watching.get(event.type) ?? []) {
        if (isLive(memorial.status) && applies(rule, memorial, event)) act(rule, memorial, event, ending);
      }
    }
  }

  return {
    name: 'constitution',
    observe(event, memorial) {
      if (!constitution.watching.has(event.type) || !isLive(memorial.status)) return;
      if (!unseen.get(memorial)?.push(event)) unseen.set(memorial, [event]);
    },
    drive: (memorial) => examine(memorial, false),
    audit(memorial) {
      examine(memorial, true);
      return [];
    },
  };
}
