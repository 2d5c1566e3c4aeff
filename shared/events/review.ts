import { z } from 'zod';
import { NEEDS } from '../muster.ts';
import { tierSchema } from './core.ts';
import { id, sentence, text } from './strings.ts';

const assignment = id;

export const memberSchema = z.object({
  /** An official's id, or `clerk`. */
  official: id,
  /** A clerk's speciality. */
  title: text.optional(),
  covers: z.array(z.enum(NEEDS)),
  /** Lower stays longer when the team is cut to size. */
  priority: z.number(),
  source: z.enum(['base', 'brief', 'workspace', 'vault', 'enterprise', 'adjustment']),
  reason: sentence,
  /** The share of their reviewed work that passed the first time. Absent while there is none. */
  passRate: z.number().optional(),
});

export const musterSchema = z.object({
  tier: tierSchema,
  confidence: z.number(),
  /** The tier was given, on the edict or in the environment. */
  override: z.boolean(),
  needs: z.array(z.enum(NEEDS)),
  team: z.array(memberSchema),
  rationale: sentence,
});

const adjustmentSchema = z.object({
  action: z.enum(['add', 'replace', 'release']),
  member: memberSchema,
  /** The official whose place `member` takes. */
  replaced: id.optional(),
  signal: z.enum(['checks', 'reviews', 'coverage', 'failing', 'healthy']),
  reason: sentence,
});

/** `unjudged`: the check could not run, or the judge gave no verdict. */
const outcome = z.enum(['passed', 'failed', 'unjudged']);

const judgementSchema = z.object({
  outcome,
  /** `check`, or the official who judged. */
  by: id,
  /** From 1, and from 1 again when the emperor has the work tried anew. */
  round: z.number(),
  feedback: sentence,
  /** The call that ran the check, where a check decided. */
  call: id.optional(),
  /** The percentage of code that the tests reach, where the check printed one. */
  coverage: z.number().optional(),
});

export const ruleActionSchema = z.enum(['warn', 'approve', 'block']);
const breachSchema = z.object({
  rule: id,
  action: ruleActionSchema,
  message: sentence,
  assignment: assignment.optional(),
  call: id.optional(),
});

export const reviewEvents = {
  /** `words` is the event of the edict or follow-up that was sized. A simple edict has no muster on record. */
  team_mustered: musterSchema.extend({ assignment, words: id }),
  team_adjusted: adjustmentSchema,
  plan_approved: z.object({ call: id }),
  /** The edict's size calls for a review of work that carries no terms of its own. */
  review_ordered: z.object({ assignment }),
  gate_judged: judgementSchema.extend({ assignment }),
  rule_triggered: breachSchema,
  /** The plan is a memory in the vault. */
  plan_offered: z.object({
    assignment,
    memory: id,
    officials: z.array(id),
    uses: z.number(),
    successes: z.number(),
  }),
  lesson_kept: z.object({ assignment, memory: id, kind: z.enum(['plan', 'lesson']) }),
  audit_closed: z.object({ issues: z.array(sentence), warnings: z.array(sentence) }),

  // Events of the whole court. They hold no text, and spare the tallies from reading every memorial.
  gate_tallied: z.object({ member: id, rounds: z.number(), outcome }),
  reuse_tallied: z.object({ edictId: id, memory: id, succeeded: z.boolean() }),
};

export type Member = z.infer<typeof memberSchema>;
export type Muster = z.infer<typeof musterSchema>;
export type Adjustment = z.infer<typeof adjustmentSchema>;
export type Judgement = z.infer<typeof judgementSchema>;
export type Breach = z.infer<typeof breachSchema>;
