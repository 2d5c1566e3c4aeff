import { createHash } from 'node:crypto';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Risk } from '../../../shared/events/core.ts';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { McpServerView } from '../../../shared/integrations.ts';
import type { McpServerSettings } from '../../../shared/settings/integrations.ts';
import type { Court } from '../../court.ts';
import { ToldError } from '../../errors.ts';
import type { Effect, RunningTool } from '../../kernel/ports.ts';
import { Bookmark } from '../../settings/bookmark.ts';
import { hideSecrets } from '../../settings/variables.ts';
import { Account } from './account.ts';
import type { Connection } from './connection.ts';
import { resultOf } from './content.ts';
import { faultOf } from './faults.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;
/** Allowed on top of a call's own time, for starting the server. */
const START_ALLOWANCE_MS = 125_000;
/** OpenAI, Anthropic and Gemini all take names of up to 64 letters, digits, `_` and `-`. */
const MAX_NAME_LENGTH = 64;
const argsSchema = z.record(z.string(), z.unknown());

interface Listed {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  readOnly: boolean;
  /** The court's own tool for the server's resources. */
  resources?: true;
}

/** A server's resources are one more of its tools, so grants, risks and rules cover them. */
function resourceTool(taken: Listed[]): Listed {
  return {
    name: taken.some(({ name }) => name === 'read_resource') ? 'read_mcp_resource' : 'read_resource',
    description: "Read one of this server's resources. Without uri, list them.",
    parameters: { type: 'object', properties: { uri: { type: 'string' }, cursor: { type: 'string' } } },
    readOnly: true,
    resources: true,
  };
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function toolPrefix(server: string): string {
  return `mcp__${server}__`;
}

export function toolName(server: string, tool: string): string {
  const name = toolPrefix(server) + tool;
  const fit = name.replace(/[^\w-]/g, '_');
  if (fit === name && name.length <= MAX_NAME_LENGTH) return name;
  return `${fit.slice(0, MAX_NAME_LENGTH - 7)}_${digest(tool).slice(0, 6)}`;
}

/** Stands for the settings that a running session depends on. */
export function fingerprintOf(settings: McpServerSettings): string {
  const { type, command, args, env, cwd, url, headers, disabled, envFile } = settings;
  return digest(JSON.stringify([type, command, args, env, cwd, url, headers, !disabled]) + (envFile ?? ''));
}

/**
 * One configured server. Its list of tools is kept on disk, so that it is started only when a tool is called, and so
 * that a call approved before a restart still finds its tool.
 */
export class McpServer {
  readonly fingerprint: string;
  readonly account: Account;
  failedAt?: number;
  private readonly listing: Bookmark<{ fingerprint?: string; tools: Listed[] }>;
  private connection?: Connection;
  private opening?: Promise<Connection>;
  private state: McpServerView['state'] = 'idle';
  private problem?: Sentence;
  private registered: string[] = [];
  private retired = false;

  constructor(
    private readonly court: Court,
    readonly name: string,
    public settings: McpServerSettings,
    private readonly changed: () => void,
  ) {
    this.fingerprint = fingerprintOf(settings);
    this.account = new Account(court.settings.keys, name);
    this.listing = new Bookmark(court.home, `mcp-${name}`, { tools: [] });
    this.register();
  }

  get listed(): boolean {
    return this.listing.value.fingerprint === this.fingerprint;
  }

  view(): McpServerView {
    const { name, settings, state, problem } = this;
    const tools = this.tools.map(({ name, description, readOnly }) => ({
      name,
      description,
      readOnly,
      risk: this.riskOf(name),
    }));
    const signIn = this.account.challenge ? 'needed' : this.account.login && 'done';
    return { name, settings: hideSecrets(settings), state, problem, signIn, tools };
  }

  connect(): Promise<Connection> {
    this.opening ??= this.open().catch((error) => {
      throw this.fail(error);
    });
    return this.opening;
  }

  async disconnect(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    this.opening = undefined;
    this.report('idle');
    await connection?.close();
  }

  retire(): Promise<void> {
    this.retired = true;
    this.register();
    return this.disconnect();
  }

  /** Offers the listed tools under the present settings. */
  register(): void {
    for (const name of this.registered) this.court.kernel.removeTool(name);
    const tools = this.retired ? [] : this.tools.map((tool) => this.toolOf(tool));
    for (const tool of tools) this.court.kernel.addTool(tool);
    this.registered = tools.map(({ name }) => name);
  }

  private get tools(): Listed[] {
    const { enabledTools, disabledTools } = this.settings;
    const all = this.listed ? this.listing.value.tools : [];
    return all.filter(({ name }) => (enabledTools?.includes(name) ?? true) && !disabledTools?.includes(name));
  }

  private get timeoutMs(): number {
    return (this.settings.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
  }

  private riskOf(tool: string): Risk {
    const { toolRisks = {}, risk = 'high' } = this.settings;
    return Object.hasOwn(toolRisks, tool) ? (toolRisks[tool] as Risk) : risk;
  }

  private toolOf(listed: Listed): RunningTool<Record<string, unknown>> {
    const { name, description, parameters, readOnly } = listed;
    const risk = this.riskOf(name);
    return {
      name: toolName(this.name, name),
      description,
      schema: argsSchema,
      parameters,
      deferrable: true,
      risk,
      // The server's own word decides only whether a call may be repeated after a crash, never its risk.
      changing: !readOnly,
      assess: () => ({ risk, reason: fact('onMcpServer', { name: this.name }) }),
      timeoutMs: () => this.timeoutMs + START_ALLOWANCE_MS,
      run: async (args, place, effect) => resultOf(this.court, place, await this.call(listed, args, effect)),
    };
  }

  private async call(
    tool: Listed,
    args: Record<string, unknown>,
    effect: Effect,
    again = true,
  ): Promise<CallToolResult> {
    const connection = await this.connect();
    try {
      if (tool.resources) return await connection.resources(args, this.timeoutMs, effect);
      return await connection.call(tool.name, args, this.timeoutMs, effect);
    } catch (error) {
      const expired = connection.expired(error);
      if (connection === this.connection && !effect.signal.aborted && !connection.survives(error)) this.fail(error);
      if (again && expired) return this.call(tool, args, effect, false);
      throw new ToldError(this.explain(error, connection));
    }
  }

  private async open(): Promise<Connection> {
    this.report('connecting');
    const { Connection } = await import('./connection.ts');
    if (this.retired) throw new ToldError(fact('mcpChanged'));
    this.account.challenge = undefined;
    const connection = new Connection(this.settings, this.court, this.account);
    this.connection = connection;
    await connection.open({
      // The last list stays in force if the new one cannot be had.
      toolsChanged: () => void this.list(connection).catch(() => undefined),
      closed: () => this.fail(new ToldError(fact('mcpStopped'))),
    });
    await this.list(connection);
    this.failedAt = undefined;
    this.report('connected');
    return connection;
  }

  private async list(connection: Connection): Promise<void> {
    const tools: Listed[] = (await connection.listTools()).map((tool) => {
      const { $schema: _, ...parameters } = tool.inputSchema;
      return {
        name: tool.name,
        description: tool.description ?? '',
        parameters: { properties: {}, ...parameters },
        readOnly: tool.annotations?.readOnlyHint === true,
      };
    });
    if (connection.hasResources) tools.push(resourceTool(tools));
    if (this.retired) return;
    this.listing.save({ fingerprint: this.fingerprint, tools });
    this.register();
    this.changed();
  }

  private explain(error: unknown, connection = this.connection): Sentence {
    // The SSE transport keeps only the text of an error.
    const cause = this.account.challenge ? fact('signInNeeded') : (connection?.explain(error) ?? faultOf(error));
    return this.court.settings.redacted(fact('mcpFailed', { name: this.name, cause }));
  }

  /** Drops the session, so that the next call starts a new one. */
  private fail(error: unknown): Error {
    const problem = this.explain(error);
    void this.disconnect();
    this.failedAt = Date.now();
    this.report('failed', problem);
    return new ToldError(problem);
  }

  report(state: McpServerView['state'], problem?: Sentence): void {
    this.state = state;
    this.problem = problem;
    this.changed();
  }
}
