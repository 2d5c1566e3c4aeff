import { type Tier, tierSchema } from '../../shared/events/core.ts';
import type { Muster } from '../../shared/events/review.ts';
import { fact } from '../../shared/facts/index.ts';
import { TIERS } from '../../shared/muster.ts';
import { FACT_CATEGORIES } from '../../shared/vault.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { readBrief } from '../officials/muster/brief.ts';
import { type Classification, classify } from '../officials/muster/classify.ts';
import { composeTeam } from '../officials/muster/compose.ts';
import { type Evidence, isRefused, technologiesIn } from '../officials/muster/needs.ts';
import { rationaleOf } from '../officials/muster/rationale.ts';
import { stackOf } from '../officials/muster/stack.ts';
import type { Vault } from '../vault/vault.ts';
import type { Plan } from './lessons/library.ts';
import type { Tallies } from './tallies.ts';

const OVERRIDE = 'VERMILION_COMPLEXITY';
const PATTERN_MEMORIES = 5;
const QUERY_LENGTH = 2000;

export interface Request {
  text: string;
  workspace: string;
  tier?: Tier;
}

function readOverride(value: string | undefined): Tier | undefined {
  if (!value?.trim()) return undefined;
  const parsed = tierSchema.safeParse(value.trim().toLowerCase());
  if (parsed.success) return parsed.data;
  throw new CourtError('bad_input', fact('badOverride', { name: OVERRIDE, value, values: [...TIERS] }));
}

/** Sizes requests and chooses their teams. */
export class Personnel {
  private readonly court: Court;
  private readonly vault: Vault;
  private readonly tallies: Tallies;
  private readonly override: Tier | undefined;

  constructor(court: Court, vault: Vault, tallies: Tallies) {
    this.court = court;
    this.vault = vault;
    this.tallies = tallies;
    this.override = readOverride(court.settings.keys.peek(OVERRIDE));
  }

  size({ text, tier }: Request): Classification {
    return classify(text, tier ?? this.override);
  }

  async muster(request: Request, sized: Classification, plan: Plan | undefined): Promise<Muster> {
    const { tier, confidence, needs } = sized;
    const [stack, patterns] = await Promise.all([stackOf(request.workspace), this.patterns(request)]);
    const team = composeTeam(tier, needs, {
      stack: withoutRefused(stack, request.text),
      patterns: withoutRefused(patterns, request.text),
      proven: plan?.meta.officials ?? [],
      serves: (official) => this.court.kernel.roleOf(official) !== undefined,
      passRate: (member) => this.tallies.passRate(member),
    });
    const givenBy = request.tier ? fact('emperor') : this.override && OVERRIDE;
    const rationale = rationaleOf(sized, givenBy);
    return { tier, confidence, override: givenBy !== undefined, needs: [...needs.keys()], team, rationale };
  }

  private async patterns({ text, workspace }: Request): Promise<Evidence> {
    if (this.vault.empty) return new Map();
    const search = { categories: FACT_CATEGORIES, reader: { workspace }, relevantOnly: true, limit: PATTERN_MEMORIES };
    // A vault that cannot be searched says so on its own page, and is no reason to go without a team.
    const hits = await this.vault.search(text.slice(0, QUERY_LENGTH), { ...search, mode: 'keyword' }).catch(() => []);
    return technologiesIn(hits.map((hit) => readBrief(hit.text).wanted).join('\n'));
  }
}

function withoutRefused(evidence: Evidence, text: string): Evidence {
  const brief = readBrief(text);
  return new Map([...evidence].filter(([need]) => !isRefused(need, brief)));
}
