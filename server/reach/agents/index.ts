import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fact, rewritten } from '../../../shared/facts/index.ts';
import { latestTurn } from '../../../shared/memorial.ts';
import { AGENT_MODEL } from '../../../shared/reach.ts';
import { programNameSchema } from '../../../shared/settings/reach.ts';
import { streamKey } from '../../../shared/wire.ts';
import type { Court } from '../../court.ts';
import { CourtError, causeOf } from '../../errors.ts';
import { type Effect, type Model, ModelError, type ModelReply, type ModelRequest } from '../../kernel/ports.ts';
import { entryOf, routeEntries } from '../entries.ts';
import { launchOf } from '../launch.ts';
import { hideSecrets, stowSecrets } from '../variables.ts';
import type { Audience } from './audience.ts';
import type { AgentLaunch } from './process.ts';
import { stepTool, type Tracker } from './step-tool.ts';
import { STEP_PREFIX } from './steps.ts';

const DEFAULT_CONCURRENCY = 4;
const CHECK_TIMEOUT_MS = 90_000;
/** A consultation has no tools, so each further turn is an agent that tries one anyway and is refused. */
const CONSULTATION_TURNS = 10;

class Agents {
  /** By assignment. */
  readonly audiences = new Map<string, Audience>();
  /** Dismissed, and not yet ended. */
  private readonly leaving = new Set<Promise<void>>();
  private readonly court: Court;

  constructor(court: Court) {
    this.court = court;
  }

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
      call: ({ place, ...request }, effect) =>
        place
          ? this.turn(name, streamKey(place.edictId, place.assignment), place.workspace, request, effect)
          : this.consult(name, request, effect),
    };
  }

  async dismiss(key: string): Promise<void> {
    const ended = this.audiences.get(key)?.close();
    if (!ended) return;
    this.audiences.delete(key);
    this.leaving.add(ended);
    await ended.finally(() => this.leaving.delete(ended));
  }

  /** No agent outlives the court, not even one whose assignment has only just finished. */
  async close(): Promise<void> {
    await Promise.all([...this.leaving, ...[...this.audiences.keys()].map((key) => this.dismiss(key))]);
  }

  /** Starts the agent and opens a session, which costs no tokens. */
  async check(name: string): Promise<string> {
    const { AgentProcess } = await import('./process.ts');
    const agent = new AgentProcess(name, this.launch(name), this.court.workspace, {
      update: () => undefined,
      permission: async () => ({ outcome: 'cancelled' }),
    });
    const deadline = setTimeout(() => void agent.close(), CHECK_TIMEOUT_MS);
    try {
      return await agent.open();
    } finally {
      clearTimeout(deadline);
      await agent.close();
    }
  }

  private launch(name: string): AgentLaunch {
    try {
      const agent = entryOf(this.court.settings.current.agents, name, 'agent');
      return { ...launchOf(agent, this.court), mode: agent.mode };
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
  ): Promise<ModelReply> {
    const { Audience } = await import('./audience.ts');
    effect.signal.throwIfAborted();
    const audience = this.audiences.get(key) ?? new Audience(name, this.launch(name), cwd);
    this.audiences.set(key, audience);
    const end = (): void => void (this.audiences.get(key) === audience && this.dismiss(key));
    effect.signal.addEventListener('abort', end);
    try {
      return await audience.turn(request, effect);
    } catch (error) {
      end();
      const kind = error instanceof ModelError ? error.kind : 'broken_stream';
      throw new ModelError(
        kind,
        rewritten(causeOf(error), (text) => this.court.settings.keys.redact(text)),
      );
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
      await this.dismiss(effect.id);
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

/** Serves the model `agent/NAME` with a coding agent that speaks the Agent Client Protocol. */
export function installAgents(court: Court, track: Tracker): void {
  const { api, kernel, settings } = court;
  const agents = new Agents(court);

  kernel.use({
    name: 'agents',
    model: (name) => (name.startsWith(AGENT_MODEL) ? agents.model(name.slice(AGENT_MODEL.length)) : undefined),
    intercept(place) {
      const { memorial, assignment, call } = place;
      if (!call.name.startsWith(STEP_PREFIX) || !latestTurn(assignment)?.model.startsWith(AGENT_MODEL))
        return undefined;
      return stepTool(place, agents.audiences.get(streamKey(memorial.id, assignment.id)), track);
    },
  });
  kernel.subscribe('agents', (event) => {
    if (event.type !== 'assignment_finished' || !event.edictId) return undefined;
    // It may have been reopened within the same commit.
    const reopened = kernel.live.get(event.edictId)?.open.includes(event.payload.assignment);
    return reopened ? undefined : agents.dismiss(streamKey(event.edictId, event.payload.assignment));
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
      throw new CourtError(
        'unavailable',
        rewritten(causeOf(error), (text) => settings.keys.redact(text)),
      );
    }
  });
}
