import type { Memory } from '../../../shared/events/vault.ts';
import { inEnglish } from '../../../shared/facts/index.ts';
import type { ReviewState } from '../../../shared/fold/review.ts';
import { type Assignment, assignmentOf, type Memorial } from '../../../shared/memorial.ts';
import { BY_CHECK, lastJudgement, passedReview } from '../../../shared/review.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import type { Vault } from '../../vault/vault.ts';
import { failuresIn } from '../gate/failures.ts';
import type { Tallies } from '../tallies.ts';
import { type Plan, planMetaSchema } from './library.ts';
import { REQUEST_LENGTH } from './likeness.ts';

const FEEDBACK_LENGTH = 400;
/** The room for a plan's steps, which is what the vault will quote less the heading. */
const STEPS_LENGTH = 1200;
const SHORTEST_STEP = 60;
const FAILURES_TO_RETIRE = 2;

/** The delegations of whoever took the edict, grouped by the turn that made them. */
function stagesOf(memorial: Memorial): Assignment[][] {
  const steps = memorial.root ? assignmentOf(memorial, memorial.root).steps : [];
  return steps
    .map((step) => (step.kind === 'turn' ? step.calls : []))
    .map((calls) => calls.flatMap(({ child }) => (child ? [assignmentOf(memorial, child)] : [])))
    .filter((stage) => stage.length > 0);
}

function planText(request: string, stages: Assignment[][]): string {
  const room = Math.max(SHORTEST_STEP, Math.floor(STEPS_LENGTH / stages.flat().length / 3));
  const lines = stages.flatMap((stage, index) =>
    stage.map(({ official, brief, criteria, check }) => {
      const terms = [criteria && `criteria: ${oneLine(criteria, room)}`, check && `check: ${check}`];
      return [`${index + 1}. ${official}: ${oneLine(brief, room)}`, ...terms].filter(Boolean).join(' | ');
    }),
  );
  return [`Plan for: ${oneLine(request, 200)}`, 'Steps with one number run side by side.', ...lines].join('\n');
}

function lessonText(part: Assignment, { gates }: ReviewState): string | undefined {
  const failures = gates[part.id]?.judgements.filter(({ outcome }) => outcome === 'failed') ?? [];
  if (failures.length === 0) return undefined;
  const causes = failures.map(({ by, feedback }) => {
    const judge = by === BY_CHECK ? `\`${part.check}\`` : by;
    return `Sent back by ${judge}: ${oneLine(failuresIn(inEnglish(feedback), FEEDBACK_LENGTH), FEEDBACK_LENGTH + 10)}`;
  });
  const passed = `What then passed: ${oneLine(part.answer, FEEDBACK_LENGTH)}`;
  return [`Lesson from: ${oneLine(part.brief, 200)}`, ...new Set(causes.slice(-2)), passed].join('\n');
}

function afterReuse({ meta }: Memory, succeeded: boolean): Pick<Memory, 'meta' | 'retired'> {
  const record = planMetaSchema.parse(meta);
  const uses = record.uses + 1;
  const successes = record.successes + Number(succeeded);
  const failuresInRow = succeeded ? 0 : record.failuresInRow + 1;
  const failing =
    failuresInRow >= FAILURES_TO_RETIRE ||
    (!succeeded && uses - successes >= FAILURES_TO_RETIRE && successes * 2 < uses);
  return { meta: { ...record, uses, successes, failuresInRow }, ...(failing && { retired: true }) };
}

/** Turns reviewed work into plans and lessons. They are put together from the record, so they cost no model call. */
export class Scholar {
  constructor(
    private readonly court: Court,
    private readonly vault: Vault,
    private readonly tallies: Tallies,
  ) {}

  /** Call it once the edict's end is committed, and so its reply is out. */
  async learnFrom(memorial: Memorial, finished: string): Promise<void> {
    const { review, status } = memorial;
    // A cancelled edict, or one whose model failed, says nothing about its plan.
    if (!review || !status.startsWith('completed') || !this.court.settings.current.review.lessons) return;
    // A part that passed in an edict that went wrong may be why it did.
    const parts = status === 'completed' ? Object.values(memorial.assignments) : [];
    for (const part of parts.filter((part) => passedReview(memorial, part))) {
      const text = lessonText(part, review);
      const meta = { kind: 'lesson' as const, request: part.brief.slice(0, REQUEST_LENGTH) };
      if (text) this.keep(memorial, part.id, { text, meta }, finished);
    }
    const stages = stagesOf(memorial);
    const officials = [...new Set(stages.flat().map(({ official }) => official))];
    const { offer } = review;
    if (
      offer &&
      offer.officials.filter((official) => officials.includes(official)).length * 2 >= offer.officials.length
    ) {
      await this.countReuse(memorial, offer.memory, finished);
    } else this.keepPlan(memorial, stages, officials, finished);
  }

  private keepPlan(memorial: Memorial, stages: Assignment[][], officials: string[], finished: string): void {
    const parts = stages.flat();
    const proven =
      memorial.status === 'completed' && parts.length > 0 && parts.every((part) => passedReview(memorial, part));
    if (!proven || !memorial.root) return;
    const asked = memorial.conversation
      .filter(({ kind }) => kind === 'edict')
      .map(({ text }) => inEnglish(text).slice(0, REQUEST_LENGTH));
    const request = asked.join('\n').slice(0, REQUEST_LENGTH).toWellFormed();
    const meta: Plan['meta'] = { kind: 'plan', request, officials, uses: 0, successes: 0, failuresInRow: 0 };
    this.keep(memorial, memorial.root, { text: planText(request, stages), meta }, finished);
  }

  private keep(
    memorial: Memorial,
    assignment: string,
    { text, meta }: { text: string; meta: { kind: 'plan' | 'lesson' } },
    finished: string,
  ): void {
    // An edict that is followed up ends more than once.
    if (memorial.review?.kept.some((kept) => kept.assignment === assignment)) return;
    const { workspace } = memorial.edict;
    const memory = this.vault.record({
      text,
      meta,
      category: 'lesson',
      author: 'historian',
      workspace,
      edictIds: [memorial.id],
    });
    const given = { source: 'historian', parent: finished };
    this.court.kernel.record(memorial, 'lesson_kept', { assignment, memory, kind: meta.kind }, given);
  }

  private async countReuse(memorial: Memorial, memory: string, finished: string): Promise<void> {
    const { id: edictId, status, assignments } = memorial;
    const succeeded = status === 'completed';
    // A rejected check or a provider's outage is not the plan's fault.
    const failedReview = Object.values(assignments).some((part) => lastJudgement(memorial, part)?.outcome === 'failed');
    if (!(succeeded || failedReview) || this.tallies.hasCountedReuse(edictId)) return;
    this.court.kernel.record(null, 'reuse_tallied', { edictId, memory, succeeded }, { parent: finished });
    await this.vault
      .update(memory, (plan) => afterReuse(plan, succeeded), 'historian')
      .catch((error) => {
        // The emperor may have deleted the plan meanwhile.
        if (!(error instanceof CourtError && error.code === 'not_found')) throw error;
      });
  }
}
