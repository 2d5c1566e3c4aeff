import type { Payload } from '../events/index.ts';
import type { Adjustment, Breach, Judgement, Member, Muster } from '../events/review.ts';
import { type Fact, fact, lines, type Sentence, sentences } from '../facts/index.ts';
import { argsOf, assignmentOf, latestTurn, type Memorial } from '../memorial.ts';
import { BY_CHECK, isGated, memberId, PURPOSES } from '../review.ts';
import { memoryHref } from '../vault.ts';
import { addNote, addRemark, type Reducers } from './steps.ts';
import { authorOf } from './tools.ts';

/** The review of one assignment. An answer is known by the index of the turn that gave it. */
export interface Gate {
  judgements: (Judgement & { seq: number })[];
  /** Failures since the work began, or since the emperor had it tried again. */
  failures: number;
  judge?: { assignment: string; turn: number | undefined };
}

/** Absent from a memorial that has had no muster, gate or rule. */
export interface ReviewState {
  muster?: Muster & { words: string };
  /** The muster is of the emperor's latest orders. A follow-up is sized on its own. */
  sized?: boolean;
  /** The team as it stands after the adjustments. */
  team: Member[];
  adjustments: (Adjustment & { seq: number })[];
  /** Who took the place of whom, until the emperor follows up. */
  substitutes: Record<string, string>;
  planApproved: boolean;
  gates: Record<string, Gate>;
  /** The files that each assignment changed, for its judge. */
  touched: Record<string, string[]>;
  breaches: (Breach & { at: number; event: string })[];
  offer?: Payload<'plan_offered'>;
  kept: Payload<'lesson_kept'>[];
  audit?: Payload<'audit_closed'>;
}

function stateOf(memorial: Memorial): ReviewState {
  memorial.review ??= {
    team: [],
    adjustments: [],
    substitutes: {},
    planApproved: false,
    gates: {},
    touched: {},
    breaches: [],
    kept: [],
  };
  return memorial.review;
}

function gateOf(memorial: Memorial, assignment: string): Gate {
  const { gates } = stateOf(memorial);
  gates[assignment] ??= { judgements: [], failures: 0 };
  return gates[assignment];
}

export function describeAdjustment({ action, member: who, replaced: official = '', reason: cause }: Adjustment): Fact {
  const member = memberId(who);
  if (action === 'replace') return fact('memberReplaces', { member, official, cause });
  return fact(action === 'add' ? 'memberAdded' : 'memberReleased', { member, cause });
}

export function describeJudgement({ outcome, by, round: n, feedback }: Judgement): Sentence {
  if (outcome === 'unjudged') return sentences(fact('notJudged'), feedback);
  const judge = by === BY_CHECK ? fact('check') : by;
  return sentences(fact(outcome === 'passed' ? 'roundPassed' : 'roundFailed', { n, judge }), feedback);
}

/** What the conversation shows in place of the long brief of a scout, a judge or a specialist. */
function summonsOf(memorial: Memorial, { purpose, parent = '' }: Payload<'assignment_opened'>): Sentence {
  if (purpose === PURPOSES.scout) return fact('scoutBrief');
  const { official } = assignmentOf(memorial, parent);
  if (purpose === PURPOSES.review) return fact('reviewBrief', { official });
  return sentences(fact('aidBrief', { official }), memorial.review?.adjustments.at(-1)?.reason);
}

export const reviewReducers: Reducers = {
  assignment_opened(memorial, { payload, source }) {
    const remark = memorial.conversation.at(-1);
    // The court sends for a judge, not the worker.
    if (remark?.assignment === payload.assignment && Object.hasOwn(PURPOSES, payload.purpose ?? '')) {
      Object.assign(remark, { from: source, text: summonsOf(memorial, payload) });
    }
    if (isGated(payload)) gateOf(memorial, payload.assignment);
    if (payload.purpose !== PURPOSES.review || !payload.parent) return;
    const { turn } = assignmentOf(memorial, payload.parent);
    gateOf(memorial, payload.parent).judge = { assignment: payload.assignment, turn };
  },

  assignment_finished(memorial, event) {
    const [judge, remark] = [assignmentOf(memorial, event.payload.assignment), memorial.conversation.at(-1)];
    if (judge.purpose !== PURPOSES.review || remark?.event !== event.id || remark.kind !== 'report') return;
    const call = latestTurn(judge)?.calls.findLast(({ name, outcome }) => name === 'verdict' && outcome === 'ok');
    if (!call) return;
    const { pass, checked, feedback } = argsOf(call) as { pass: unknown; checked?: unknown; feedback?: string };
    const passed = String(checked) === 'false' ? 'notJudged' : 'passed';
    remark.text = sentences(fact(String(pass) === 'true' ? passed : 'notPassed'), feedback?.trim());
  },

  file_changed(memorial, { payload }) {
    if (!memorial.review) return;
    const { id } = authorOf(memorial, payload);
    memorial.review.touched[id] ??= [];
    memorial.review.touched[id].push(payload.path);
  },

  assignment_retried(memorial, { payload }) {
    const gate = memorial.review?.gates[payload.assignment];
    if (gate) gate.failures = 0;
    if (memorial.review) memorial.review.audit = undefined;
  },

  review_ordered(memorial, { payload }) {
    assignmentOf(memorial, payload.assignment).reviewed = true;
    gateOf(memorial, payload.assignment).failures = 0;
  },

  edict_followed_up({ review }) {
    if (review) Object.assign(review, { sized: false, planApproved: false, substitutes: {}, audit: undefined });
  },

  team_mustered(memorial, event) {
    const { assignment, ...muster } = event.payload;
    Object.assign(stateOf(memorial), { muster, sized: true, team: muster.team });
    const text = lines(muster.rationale, fact('team', { members: muster.team.map(memberId) }));
    addNote(assignmentOf(memorial, assignment), event, { topic: 'muster', text });
  },

  team_adjusted(memorial, event) {
    const state = stateOf(memorial);
    const { action, member, replaced } = event.payload;
    const staying = state.team.filter((other) => memberId(other) !== memberId(member) && memberId(other) !== replaced);
    state.team = action === 'release' ? staying : [...staying, member];
    state.adjustments.push({ ...event.payload, seq: event.seq });
    if (replaced) state.substitutes[replaced] = member.official;
    const text = describeAdjustment(event.payload);
    addRemark(memorial, event, { kind: 'notice', from: event.source, text });
    if (memorial.root) addNote(assignmentOf(memorial, memorial.root), event, { topic: 'team', text });
  },

  plan_approved(memorial) {
    stateOf(memorial).planApproved = true;
  },

  gate_judged(memorial, event) {
    const { assignment: id, ...judgement } = event.payload;
    const assignment = assignmentOf(memorial, id);
    const gate = gateOf(memorial, id);
    gate.judgements.push({ ...judgement, seq: event.seq });
    if (judgement.outcome === 'failed') gate.failures += 1;
    assignment.lastEvent = event.id;
    const tone = judgement.outcome === 'passed' ? 'good' : 'bad';
    addNote(assignment, event, { topic: 'verdict', tone, text: describeJudgement(judgement) });
  },

  rule_triggered(memorial, event) {
    const { rule, action, message, assignment = memorial.root } = event.payload;
    stateOf(memorial).breaches.push({ ...event.payload, at: event.at, event: event.id });
    const text = fact('rule', { rule, cause: message });
    if (action === 'warn') addRemark(memorial, event, { kind: 'notice', from: event.source, assignment, text });
    if (assignment) addNote(assignmentOf(memorial, assignment), event, { topic: 'rule', tone: 'bad', text });
  },

  plan_offered(memorial, event) {
    const { assignment, memory, uses, successes } = event.payload;
    stateOf(memorial).offer = event.payload;
    const record = uses === 0 ? fact('neverReused') : fact('reused', { n: successes, uses });
    addNote(assignmentOf(memorial, assignment), event, {
      topic: 'plan',
      tone: 'good',
      text: sentences(fact('planOffered'), record),
      links: [{ label: 'plan', href: memoryHref(memory) }],
    });
  },

  lesson_kept(memorial, event) {
    const { assignment, memory, kind } = event.payload;
    stateOf(memorial).kept.push(event.payload);
    addNote(assignmentOf(memorial, assignment), event, {
      topic: 'lesson',
      tone: 'good',
      text: fact('kept', { kind }),
      links: [{ label: kind, href: memoryHref(memory) }],
    });
  },

  audit_closed(memorial, event) {
    stateOf(memorial).audit = event.payload;
  },
};
