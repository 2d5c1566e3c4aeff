import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk';
import spawn from 'cross-spawn';
import { fact, sentences } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { ModelError } from '../../kernel/ports.ts';
import { causeOf, lastWordsOf } from '../../web/faults.ts';
import { endProcessGroup, endProcessTree } from '../../workspace/commands/tree.ts';
import type { Sandbox } from '../../workspace/sandbox/sandbox.ts';
import { CLIENT_INFO } from '../identity.ts';
import type { Launch } from '../launch.ts';

const AUTH_REQUIRED = -32000;
/** The modes in which Codex, and Claude Code and Gemini CLI, ask before they change anything. */
const ASKING_MODES = ['read-only', 'default'];
/** OpenCode has no such mode, and asks for nothing unless it is told to. */
const ASK_FIRST = { OPENCODE_PERMISSION: JSON.stringify({ edit: 'ask', bash: 'ask', webfetch: 'ask' }) };

export type AgentLaunch = Launch & { mode?: string; folders?: string[]; sandbox?: Sandbox };

export interface AgentListener {
  update(update: acp.SessionUpdate): void;
  permission(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionOutcome>;
}

/** One agent program with one ACP session. This file loads the SDK, so it is imported on first use. */
export class AgentProcess {
  private readonly name: string;
  private readonly cwd: string;
  private readonly mode: string | undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly connection: acp.ClientConnection;
  private readonly lastWords: () => string;
  private sessionId = '';

  constructor(name: string, launch: AgentLaunch, cwd: string, listener: AgentListener) {
    this.name = name;
    this.cwd = cwd;
    this.mode = launch.mode;
    const [{ command, args, sandbox }, env] = [launch, { ...ASK_FIRST, ...launch.env }];
    this.child = (sandbox?.start([command, ...args], { env, talks: true }) ??
      spawn(command, args, {
        cwd: launch.cwd,
        env,
        detached: process.platform !== 'win32',
        windowsHide: true,
      })) as ChildProcessWithoutNullStreams;
    this.lastWords = lastWordsOf(this.child.stderr);
    const output = Readable.toWeb(this.child.stdout) as ReadableStream<Uint8Array>;
    this.connection = acp
      .client({ name: CLIENT_INFO.name })
      .onNotification('session/update', ({ params }) => listener.update(params.update))
      .onRequest('session/request_permission', async ({ params }) => ({ outcome: await listener.permission(params) }))
      .connect(acp.ndJsonStream(Writable.toWeb(this.child.stdin) as WritableStream<Uint8Array>, output));
    this.child.on('error', (error) => this.connection.close(error));
  }

  /** Opens the session and returns what the agent calls itself. `courtTools` is offered if the agent can reach it. */
  async open(courtTools?: () => Promise<acp.McpServer>): Promise<string> {
    try {
      if (this.child.pid === undefined) throw (await once(this.child, 'error'))[0];
      const { agent } = this.connection;
      const about: acp.InitializeResponse = await agent.request('initialize', {
        protocolVersion: acp.PROTOCOL_VERSION,
        clientInfo: CLIENT_INFO,
        clientCapabilities: {},
      });
      if (about.protocolVersion !== acp.PROTOCOL_VERSION) {
        throw new ToldError(fact('agentOtherVersion', { theirs: about.protocolVersion, ours: acp.PROTOCOL_VERSION }));
      }
      const mcpServers = courtTools && about.agentCapabilities?.mcpCapabilities?.http ? [await courtTools()] : [];
      const { sessionId, modes } = await agent.request('session/new', { cwd: this.cwd, mcpServers });
      this.sessionId = sessionId;
      const modeId = this.mode ?? ASKING_MODES.find((mode) => modes?.availableModes.some(({ id }) => id === mode));
      if (modeId && modeId !== modes?.currentModeId) await agent.request('session/set_mode', { sessionId, modeId });
      const { title, name = this.name, version = '' } = about.agentInfo ?? {};
      return `${title ?? name} ${version}`.trim();
    } catch (error) {
      throw this.failure(error, 'not_configured');
    }
  }

  async prompt(text: string): Promise<acp.PromptResponse> {
    try {
      const { sessionId } = this;
      return await this.connection.agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
    } catch (error) {
      // An agent retries its own model, so only its death is worth another attempt.
      throw this.failure(error, error instanceof acp.RequestError ? 'bad_request' : 'broken_stream');
    }
  }

  interrupt(): void {
    // If the agent is gone, its prompt fails and says so.
    this.connection.agent.notify('session/cancel', { sessionId: this.sessionId }).catch(() => undefined);
  }

  async close(): Promise<void> {
    this.connection.close();
    const { pid, exitCode, signalCode } = this.child;
    if (pid === undefined) return;
    // The id of a process that has ended may be another's by now.
    if (exitCode === null && signalCode === null) await endProcessTree(pid);
    else endProcessGroup(pid);
  }

  private failure(error: unknown, kind: ModelError['kind']): ModelError {
    const failed = fact('agentFailed', { name: this.name, cause: causeOf(error) });
    if (!(error instanceof acp.RequestError)) {
      return new ModelError(
        kind,
        this.lastWords() ? fact('agentLastWords', { cause: failed, text: this.lastWords() }) : failed,
      );
    }
    if (error.code === AUTH_REQUIRED) return new ModelError('bad_key', fact('agentSignedOut', { cause: failed }));
    return new ModelError(kind, error.data ? sentences(failed, JSON.stringify(error.data)) : failed);
  }
}
