import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fact } from '../../../shared/facts/index.ts';
import { AGENT_MODEL } from '../../../shared/integrations.ts';
import { assignmentOf, latestTurn } from '../../../shared/memorial.ts';
import { programNameSchema } from '../../../shared/settings/integrations.ts';
import { streamKey } from '../../../shared/wire.ts';
import type { Court } from '../../court.ts';
import { CourtError, causeOf } from '../../errors.ts';
import {
  type Effect,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type Place,
} from '../../kernel/ports.ts';
import { entryOf, routeEntries } from '../../settings/entries.ts';
import { hideSecrets, stowSecrets } from '../../settings/variables.ts';
import { redactorOf } from '../../tools/context.ts';
import { entriesOf } from '../../workspace/names.ts';
import { runningFolder } from '../../workspace/sandbox/mode.ts';
import { type Redact, redactorFor } from '../../workspace/secrets.ts';
import { removeTree } from '../../workspace/trees.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import { launchOf } from '../launch.ts';
import type { AgentLaunch } from './process.ts';
import { SEAL, sealTool } from './seal-tool.ts';
import { agentDrafts, Seat } from './seat.ts';
import { stepTool } from './step-tool.ts';
import { STEP_PREFIX } from './steps.ts';

const DEFAULT_CONCURRENCY = 4;
const CHECK_TIMEOUT_MS = 90_000;
/** A consultation has no tools, so each further turn is an agent that tries one anyway and is refused. */
const CONSULTATION_TURNS = 10;

class Agents {
  /** By assignment. */
  readonly seats = new Map<string, Seat>();
  /** How many stretches of its memorial were withheld when each session began. */
  private readonly withheld = new WeakMap<Seat, number>();
  /** Dismissed, and not yet ended. */
  private readonly leaving = new Set<Promise<void>>();

  constructor(
    private readonly court: Court,
    private readonly workspaces: Workspaces,
  ) {}

  model(name: string): Model {
    const { agents } = this.court.settings.current;
    if (!Object.hasOwn(agents, name)) {
      throw new ModelError('unknown_model', fact('noAgent', { name }));
    }
    return {
      provider: AGENT_MODEL + name,
      concurrency: agents[name]?.concurrency ?? DEFAULT_CONCURRENCY,
      // An agent compacts its own context.
      contextWindow: Number.MAX_SAFE_INTEGER,
      call: ({ place, ...request }, effect) => {
        if (!place) return this.consult(name, request, effect);
        const memorial = this.court.kernel.require(place.edictId);
        const own = { memorial, assignment: assignmentOf(memorial, place.assignment) };
        return this.turn(name, streamKey(place.edictId, place.assignment), place.workspace, request, effect, own);
      },
    };
  }

  async dismiss(key: string, keepDraft = true): Promise<void> {
    const ended = this.seats.get(key)?.close(keepDraft);
    if (!ended) return;
    this.seats.delete(key);
    this.leaving.add(ended);
    await ended.finally(() => this.leaving.delete(ended));
  }

  /** A draft that is left when its assignment has ended was not applied, which the emperor must hear. */
  async finish(edictId: string, assignment: string): Promise<void> {
    const { kernel, home } = this.court;
    await this.dismiss(streamKey(edictId, assignment));
    await Promise.allSettled(this.leaving);
    const memorial = existsSync(join(agentDrafts(home), edictId, assignment)) && kernel.memorial(edictId);
    if (memorial) kernel.record(memorial, 'draft_left', { assignment }, { source: 'kernel' });
  }

  /** No agent outlives the court, not even one whose assignment has only just finished. */
  async close(): Promise<void> {
    await Promise.all([...this.leaving, ...[...this.seats.keys()].map((key) => this.dismiss(key))]);
  }

  /** Starts the agent and opens a session, which costs no tokens. */
  async check(name: string): Promise<string> {
    const seat = await this.seat(name, this.court.workspace);
    const deadline = setTimeout(() => void seat.audience.close(), CHECK_TIMEOUT_MS);
    try {
      return await seat.audience.introduce();
    } finally {
      clearTimeout(deadline);
      await seat.close(false);
    }
  }

  private async seat(name: string, workspace: string, place?: Place): Promise<Seat> {
    const { home } = this.court;
    // One that is leaving may still hold the same draft.
    await Promise.allSettled(this.leaving);
    const folder = place
      ? join(agentDrafts(home), place.memorial.id, place.assignment.id)
      : join(runningFolder(home), randomUUID());
    return Seat.open(this.workspaces, name, this.launch(name), workspace, folder, place);
  }

  private launch(name: string): AgentLaunch {
    try {
      const agent = entryOf(this.court.settings.current.agents, name, 'agent');
      return { ...launchOf(agent, this.court), mode: agent.mode, folders: agent.folders };
    } catch (error) {
      throw new ModelError('not_configured', fact('agentUnstarted', { name, cause: causeOf(error) }));
    }
  }

  private async turn(
    name: string,
    key: string,
    cwd: string,
    request: ModelRequest,
    effect: Effect,
    place?: Place,
  ): Promise<ModelReply> {
    const withheld = place?.memorial.vault?.withheld?.length ?? 0;
    const sitting = this.seats.get(key);
    // A session keeps its own context, and can only forget by ending.
    if (sitting && this.withheld.get(sitting) !== withheld) await this.dismiss(key);
    const seat = this.seats.get(key) ?? (await this.seat(name, cwd, place));
    this.withheld.set(seat, withheld);
    this.seats.set(key, seat);
    const end = (): void => void (this.seats.get(key) === seat && this.dismiss(key));
    const hideOwn = redactorFor(seat.sandbox?.plan.keys ?? []);
    const hideKnown = place
      ? redactorOf(this.court, place.memorial)
      : (text: string) => this.court.settings.keys.redact(text);
    const redact: Redact = (text) => hideKnown(hideOwn(text));
    effect.signal.addEventListener('abort', end);
    try {
      await seat.wake();
      effect.signal.throwIfAborted();
      const stream: Effect['stream'] = (channel, text) => effect.stream(channel, redact(text));
      const said = await seat.audience.turn(request, { id: effect.id, signal: effect.signal, stream });
      const reply: ModelReply = JSON.parse(JSON.stringify(said), (_key, value) =>
        typeof value === 'string' ? redact(value) : value,
      );
      if (reply.calls.every(({ carry }) => (carry as { asks?: boolean } | undefined)?.asks !== false))
        await seat.rest();
      return reply.calls.length === 0 && place && seat.hasDrafted
        ? { ...reply, calls: [{ ref: SEAL, name: SEAL, args: {} }] }
        : reply;
    } catch (error) {
      end();
      const kind = error instanceof ModelError ? error.kind : 'broken_stream';
      throw new ModelError(kind, this.court.settings.redacted(causeOf(error)));
    } finally {
      effect.signal.removeEventListener('abort', end);
    }
  }

  /** A call outside any assignment, such as a summary. It runs in an empty folder and is granted nothing. */
  private async consult(name: string, request: ModelRequest, effect: Effect): Promise<ModelReply> {
    const folder = await mkdtemp(join(tmpdir(), 'vermilion-agent-'));
    const messages = [...request.messages];
    try {
      for (let turns = 0; turns < CONSULTATION_TURNS; turns++) {
        const reply = await this.turn(name, effect.id, folder, { ...request, messages }, effect);
        if (reply.calls.length === 0) return reply;
        const calls = reply.calls.map((call) => ({ ...call, output: 'No tool may be used.', failed: true }));
        messages.push({ role: 'assistant', model: name, text: reply.text, calls });
      }
      throw new ModelError('bad_request', fact('agentEndless', { name }));
    } finally {
      await this.dismiss(effect.id, false);
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

/** Serves the model `agent/NAME` with a coding agent that speaks the Agent Client Protocol. */
export function installAgents(court: Court, workspaces: Workspaces): void {
  const { api, kernel, settings } = court;
  const agents = new Agents(court, workspaces);

  kernel.use({
    name: 'agents',
    model: (name) => (name.startsWith(AGENT_MODEL) ? agents.model(name.slice(AGENT_MODEL.length)) : undefined),
    intercept(place) {
      const { memorial, assignment, call } = place;
      if (!call.name.startsWith(STEP_PREFIX) || !latestTurn(assignment)?.model.startsWith(AGENT_MODEL))
        return undefined;
      const key = streamKey(memorial.id, assignment.id);
      if (call.name !== SEAL) return stepTool(place, agents.seats.get(key));
      return sealTool(workspaces, agents.seats.get(key), () => agents.dismiss(key, false), redactorOf(court, memorial));
    },
  });
  async function dropErasedDrafts(): Promise<void> {
    const folder = agentDrafts(court.home);
    for (const id of entriesOf(folder, '').keys()) if (!kernel.memorial(id)) await removeTree(join(folder, id));
  }
  court.onStart(() => void dropErasedDrafts().catch((error) => kernel.reportHandlerError('agents', error, null)));
  kernel.subscribe('agents', (event) => {
    if (event.type === 'events_erased') return dropErasedDrafts();
    if (event.type !== 'assignment_finished' || !event.edictId) return undefined;
    // It may have been reopened within the same commit.
    const reopened = kernel.live.get(event.edictId)?.open.includes(event.payload.assignment);
    return reopened ? undefined : agents.finish(event.edictId, event.payload.assignment);
  });
  court.onClose(() => agents.close());

  routeEntries(court, {
    section: 'agents',
    noun: 'agent',
    name: programNameSchema,
    admit: (agent, name) =>
      stowSecrets({ kind: 'AGENT', name, before: settings.current.agents[name] }, agent, settings.keys),
  });
  api.handle('listAgents', () =>
    Object.entries(settings.current.agents).map(([name, agent]) => ({ name, settings: hideSecrets(agent) })),
  );
  api.handle('checkAgent', async ({ params }) => {
    entryOf(settings.current.agents, params.name, 'agent');
    try {
      return { agent: await agents.check(params.name) };
    } catch (error) {
      throw new CourtError('unavailable', settings.redacted(causeOf(error)));
    }
  });
}
