import { type Tier, tierSchema } from '../../shared/events/core.ts';
import type { Muster } from '../../shared/events/review.ts';
import { fact, type Sentence, sentences } from '../../shared/facts/index.ts';
import { TIERS } from '../../shared/muster.ts';
import { FACT_CATEGORIES } from '../../shared/vault.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { composeTeam } from '../officials/muster/compose.ts';
import { type Evidence, needsIn, refusedIn, toolsNamedIn } from '../officials/muster/needs.ts';
import { guessSize } from '../officials/muster/size.ts';
import { stackOf } from '../officials/muster/stack.ts';
import type { Vault } from '../vault/vault.ts';
import type { Tallies } from './tallies.ts';

const OVERRIDE = 'VERMILION_COMPLEXITY';
const PATTERN_MEMORIES = 5;
const QUERY_LENGTH = 2000;

export interface Request {
  text: string;
  workspace: string;
}

export interface Sizing {
  tier: Tier;
  by: Sentence;
  /** The emperor gave it, on the edict or in the environment. */
  override: boolean;
}

const SIZES = {
  simple: 'sizeSimple',
  standard: 'sizeStandard',
  complex: 'sizeComplex',
  enterprise: 'sizeEnterprise',
} as const;

function readOverride(value: string | undefined): Tier | undefined {
  if (!value?.trim()) return undefined;
  const parsed = tierSchema.safeParse(value.trim().toLowerCase());
  if (parsed.success) return parsed.data;
  throw new CourtError('bad_input', fact('badOverride', { name: OVERRIDE, value, values: [...TIERS] }));
}

/** Chooses the team for a request. */
export class Personnel {
  private readonly override: Tier | undefined;

  constructor(
    private readonly court: Court,
    private readonly vault: Vault,
    private readonly tallies: Tallies,
  ) {
    this.override = readOverride(court.settings.keys.peek(OVERRIDE));
  }

  given(tier: Tier | undefined): Sizing | undefined {
    if (tier) return { tier, by: fact('emperor'), override: true };
    return this.override && { tier: this.override, by: OVERRIDE, override: true };
  }

  /** Without `sizing`, the tier is a guess from the wording. `proven` are the officials of a plan that worked. */
  muster({ text, workspace }: Request, sizing?: Sizing, proven: string[] = [], patterns: Evidence = new Map()): Muster {
    const { tier, confidence } = sizing ? { ...sizing, confidence: 1 } : guessSize(text);
    const [needs, refused] = [needsIn(text, tier), refusedIn(text)];
    const allowed = (evidence: Evidence): Evidence => new Map([...evidence].filter(([need]) => !refused.has(need)));
    const team = composeTeam(tier, needs, {
      stack: allowed(stackOf(workspace)),
      patterns: allowed(patterns),
      proven,
      serves: (official) => this.court.kernel.roleOf(official) !== undefined,
      passRate: (member) => this.tallies.passRate(member),
    });
    const rationale = sentences(
      sizing ? fact('sizedBy', { tier, cause: sizing.by }) : fact('sized', { tier, cause: fact(SIZES[tier]) }),
      needs.size > 0 && fact('needs', { needs: [...needs.keys()] }),
    );
    return { tier, confidence, override: sizing?.override ?? false, needs: [...needs.keys()], team, rationale };
  }

  /** The tools that related memories name. */
  async patterns({ text, workspace }: Request): Promise<Evidence> {
    if (this.vault.empty) return new Map();
    const search = { categories: FACT_CATEGORIES, reader: { workspace }, relevantOnly: true, limit: PATTERN_MEMORIES };
    // A vault that cannot be searched says so on its own page, and is no reason to go without a team.
    const hits = await this.vault.search(text.slice(0, QUERY_LENGTH), { ...search, mode: 'keyword' }).catch(() => []);
    return toolsNamedIn(hits.map((hit) => hit.text).join('\n'));
  }
}
