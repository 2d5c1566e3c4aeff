import type { CourtEvent } from '../../../shared/events/index.ts';
import { fact, sentences } from '../../../shared/facts/index.ts';
import { isLive, latestTurn, type Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import { seqOf } from '../../journal/chain.ts';
import type { Journal } from '../../journal/journal.ts';
import type { Hooks } from '../../kernel/ports.ts';
import type { Constitution } from './constitution.ts';
import { deedOfEvent, sceneOf } from './deeds.ts';
import { hasTriggered, isOverCost, type Rule } from './rules.ts';

/**
 * The stored events that may never have been examined, as they came while the edict was paused or the court was closing.
 * All that came before a turn's start, a watching rule's action or the edict's end has been.
 */
function leftUnexamined(journal: Journal, { id, assignments }: Memorial): CourtEvent[] {
  const turns = Object.values(assignments).flatMap((assignment) => latestTurn(assignment) ?? []);
  const events = journal.eventsOf(
    id,
    turns.reduce((latest, turn) => Math.max(latest, seqOf(turn.event)), 0),
  );
  const examined = events.findLastIndex(
    (event) => event.type === 'edict_finished' || (event.type === 'rule_triggered' && !event.payload.call),
  );
  return events.slice(examined + 1);
}

/** Rules about events: they act once the event has happened, and before the edict takes another step. */
export function watchingHooks({ kernel, journal, home }: Court, constitution: Constitution): Hooks {
  const unseen = new WeakMap<Memorial, CourtEvent[]>();
  const examinedHere = new WeakSet<Memorial>();
  const counts = new WeakMap<Memorial, WeakMap<Rule, number>>();

  /** The count starts from the journal, so that it outlives a restart. */
  function countWith(rule: Rule, memorial: Memorial, event: CourtEvent): number {
    const own = counts.get(memorial) ?? new WeakMap<Rule, number>();
    counts.set(memorial, own);
    let before = own.get(rule);
    if (before === undefined) {
      before = kernel
        .stored()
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
    const reason = fact('rule', { rule, cause: message });
    if (ending || action === 'warn') return;
    if (action === 'block') kernel.finish(memorial, { status: 'rejected', issues: [reason] });
    else if (memorial.status !== 'paused') {
      kernel.record(
        memorial,
        'edict_paused',
        { by: 'rule', reason: sentences(reason, fact('resumeToGoOn')) },
        { parent: id },
      );
    }
  }

  function examine(memorial: Memorial, ending: boolean): void {
    const observed = unseen.get(memorial) ?? [];
    const stored = examinedHere.has(memorial) ? [] : leftUnexamined(journal, memorial);
    unseen.delete(memorial);
    examinedHere.add(memorial);
    for (const event of [...stored.filter(({ seq }) => seq < (observed[0]?.seq ?? Infinity)), ...observed]) {
      for (const rule of constitution.watching.get(event.type) ?? []) {
        if (isLive(memorial.status) && applies(rule, memorial, event)) act(rule, memorial, event, ending);
      }
    }
  }

  return {
    name: 'constitution',
    observe(event, memorial) {
      if (event.type === 'edict_issued') examinedHere.add(memorial);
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
