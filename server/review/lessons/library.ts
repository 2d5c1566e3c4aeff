import { z } from 'zod';
import type { Memory } from '../../../shared/events/vault.ts';
import { memoryHref } from '../../../shared/vault.ts';
import type { Court } from '../../court.ts';
import type { Place } from '../../kernel/ports.ts';
import { recordUse } from '../../vault/quotes.ts';
import { fitting, present, readerOf } from '../../vault/recall.ts';
import type { Filter } from '../../vault/search/catalogue.ts';
import type { Vault } from '../../vault/vault.ts';
import { likeness } from './likeness.ts';

/** What a kept plan holds beside its text. */
export const planMetaSchema = z.object({
  kind: z.literal('plan'),
  /** The start of the edict that it was made for. */
  request: z.string(),
  officials: z.array(z.string()),
  uses: z.number(),
  successes: z.number(),
  failuresInRow: z.number(),
});
const lessonMetaSchema = z.object({ kind: z.literal('lesson'), request: z.string() });

export type Plan = Omit<Memory, 'meta'> & { meta: z.infer<typeof planMetaSchema> };

/** Two requests are the same kind of work from this likeness on. */
const SIMILAR = 0.45;
const CANDIDATES = 12;
const MOST_LESSONS = 3;
const MOST_TOKENS = 1500;
const QUERY_LENGTH = 2000;
const FOLLOW_PLAN =
  'The plan above passed review for a similar request. Follow it where it fits, with the names and figures of this one.';

/** Finds the plans and lessons in the vault that fit the work at hand. */
export class Library {
  constructor(
    private readonly court: Court,
    private readonly vault: Vault,
  ) {}

  /** False while there is nothing to find, so that an edict need not wait for a search. */
  get open(): boolean {
    return this.court.settings.current.review.lessons && !this.vault.empty;
  }

  async find(request: string, reader: Filter['reader']): Promise<{ plan?: Plan; lessons: Memory[] }> {
    if (!this.open) return { lessons: [] };
    const search = { categories: ['lesson'], reader, mode: 'keyword', relevantOnly: true, limit: CANDIDATES } as const;
    const hits = await this.vault.search(request.slice(0, QUERY_LENGTH), search).catch((error) => {
      this.court.kernel.reportHandlerError('lessons', error, null);
      return [];
    });
    const [best] = hits
      .flatMap((hit): Plan[] => {
        const meta = planMetaSchema.safeParse(hit.meta).data;
        return meta ? [{ ...hit, meta }] : [];
      })
      .map((plan) => ({ plan, score: likeness(request, plan.meta.request) }))
      .filter(({ score }) => score >= SIMILAR)
      .sort((a, b) => b.score - a.score || b.plan.meta.successes - a.plan.meta.successes);
    // A lesson that the emperor wrote has no request to compare with, so the search alone vouches for it.
    const lessons = hits.filter(({ meta }) => {
      const learnt = lessonMetaSchema.safeParse(meta);
      return learnt.success ? likeness(request, learnt.data.request) >= SIMILAR : meta?.kind !== 'plan';
    });
    return { plan: best?.plan, lessons: lessons.slice(0, MOST_LESSONS) };
  }

  /** Offers whoever plans the edict the plan of a similar one, with any lessons, and returns that plan. */
  async consult(place: Place, request: string): Promise<Plan | undefined> {
    const { memorial, assignment } = place;
    const { plan, lessons } = await this.find(request, readerOf(place));
    const own = plan?.edictIds?.includes(memorial.id);
    if (!plan || own || memorial.review?.offer || assignment.outcome) {
      this.quote(place, lessons);
      return undefined;
    }
    const { officials, uses, successes } = plan.meta;
    const offer = { assignment: assignment.id, memory: plan.id, officials, uses, successes };
    this.court.kernel.record(memorial, 'plan_offered', offer, { source: 'historian' });
    this.quote(place, [...lessons, plan], FOLLOW_PLAN);
    return plan;
  }

  /** Tells a worker what similar work was once sent back for. */
  async advise(place: Place): Promise<void> {
    this.quote(place, (await this.find(place.assignment.brief, readerOf(place))).lessons);
  }

  private quote(place: Place, memories: Memory[], closing?: string): void {
    const told = (memory: Memory): boolean =>
      place.assignment.steps.some(
        (step) =>
          step.kind === 'note' &&
          step.topic === 'memories' &&
          step.links?.some(({ href }) => href === memoryHref(memory.id)),
      );
    const quotes = fitting(memories.filter((memory) => !told(memory)).reverse(), MOST_TOKENS).reverse();
    if (quotes.length === 0) return;
    recordUse(this.court.kernel, place, 'recalled', quotes);
    this.court.kernel.deliver(place, 'context', [present(quotes), closing].filter(Boolean).join('\n'));
  }
}
