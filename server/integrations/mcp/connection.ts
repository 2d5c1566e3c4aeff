import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  type CallToolResult,
  ErrorCode,
  McpError,
  type Tool,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { McpServerSettings } from '../../../shared/settings/integrations.ts';
import type { Court } from '../../court.ts';
import { messageOf, ToldError } from '../../errors.ts';
import type { Effect } from '../../kernel/ports.ts';
import { bounded } from '../../models/http.ts';
import { expand, expandValues } from '../../settings/variables.ts';
import { lastWordsOf } from '../../web/faults.ts';
import { fetchOutside } from '../../web/outbound.ts';
import { CLIENT_INFO } from '../identity.ts';
import { launchOf } from '../launch.ts';
import type { Account } from './account.ts';
import { faultOf } from './faults.ts';
import { withAccount } from './oauth.ts';

/** Long enough for `npx` to fetch a server on its first start. */
const CONNECT_TIMEOUT_MS = 60_000;
const MAX_TOOLS = 500;
const MAX_PAGES = 100;
/** The SDK's own default. Past it, the SDK tells `onerror` why and the call only that the connection closed. */
const MAX_MESSAGE_MB = 10;

/** The stream that a GET opens lasts as long as the session, so only answers to requests are counted. */
const fetchBounded: typeof fetchOutside = async (url, init) => {
  const response = await fetchOutside(url, init);
  return init?.method === 'POST' ? bounded(response) : response;
};

const statusOf = (error: unknown): number => Number((error as { code?: unknown }).code);

function transportOf(settings: McpServerSettings, court: Court, account: Account): Transport {
  if (!settings.url)
    return new StdioClientTransport({
      ...launchOf(settings, court),
      stderr: 'pipe',
      maxBufferSize: MAX_MESSAGE_MB * 2 ** 20,
    });
  const { keys } = court.settings;
  const Remote = settings.type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
  const headers = expandValues(settings.headers, keys);
  const url = expand(settings.url, keys);
  const keyed = new Headers(headers).has('authorization');
  const fetch = keyed ? fetchBounded : withAccount(fetchBounded, account, url, Object.keys(headers).length > 0);
  return new Remote(new URL(url), { requestInit: { headers }, fetch });
}

/** One session with one MCP server. This file loads the SDK, so it is imported on first use. */
export class Connection {
  private client = new Client(CLIENT_INFO);
  private transport: Transport;
  /** For an address whose `type` does not say which transport it speaks. */
  private readonly older?: Transport;
  private closed = false;
  private readonly lastWords: () => string;
  private overflowed = false;

  constructor(settings: McpServerSettings, court: Court, account: Account) {
    this.transport = transportOf(settings, court, account);
    if (settings.url && !settings.type) this.older = transportOf({ ...settings, type: 'sse' }, court, account);
    this.lastWords =
      this.transport instanceof StdioClientTransport ? lastWordsOf(this.transport.stderr as Readable) : () => '';
  }

  async open(on: { toolsChanged(): void; closed(): void }): Promise<void> {
    try {
      await this.shakeHands(on);
    } catch (error) {
      // The specification's way to tell a server of the older transport.
      if (!this.older || this.closed || ![400, 404, 405].includes(statusOf(error))) throw error;
      this.client = new Client(CLIENT_INFO);
      this.transport = this.older;
      await this.shakeHands(on).catch(() => Promise.reject(error));
    }
  }

  private async shakeHands(on: Parameters<Connection['open']>[0]): Promise<void> {
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, on.toolsChanged);
    this.client.onerror = ({ message }) => {
      this.overflowed ||= message.includes('exceeded maximum size');
    };
    // The SDK's own deadline does not cover the wait for an SSE stream's first event.
    const late = sleep(CONNECT_TIMEOUT_MS, undefined, { ref: false }).then(() => {
      throw new ToldError(fact('mcpSlow'));
    });
    await Promise.race([this.client.connect(this.transport), late]);
    this.client.onclose = on.closed;
  }

  async listTools(): Promise<Tool[]> {
    if (!this.client.getServerCapabilities()?.tools) return [];
    const tools: Tool[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_PAGES && tools.length <= MAX_TOOLS; pages++) {
      const page = await this.client.listTools({ cursor }, { timeout: CONNECT_TIMEOUT_MS });
      tools.push(...page.tools);
      cursor = page.nextCursor;
      // A tool that runs only as an MCP task cannot be called in the ordinary way.
      if (!cursor && tools.length <= MAX_TOOLS)
        return tools.filter((tool) => tool.execution?.taskSupport !== 'required');
    }
    throw new ToldError(fact('mcpTooManyTools', { n: MAX_TOOLS, pages: MAX_PAGES }));
  }

  get hasResources(): boolean {
    return this.client.getServerCapabilities()?.resources !== undefined;
  }

  /** Without a `uri`, a page of the list of them. */
  async resources(
    { uri, cursor }: Record<string, unknown>,
    timeout: number,
    { signal }: Effect,
  ): Promise<CallToolResult> {
    const options = { signal, timeout };
    if (uri) {
      const { contents } = await this.client.readResource({ uri: String(uri) }, options);
      return { content: contents.map((resource) => ({ type: 'resource', resource })) };
    }
    const { resources, nextCursor } = await this.client.listResources(
      cursor ? { cursor: String(cursor) } : {},
      options,
    );
    const templates = cursor
      ? undefined
      : await this.client.listResourceTemplates({}, options).catch((error) => {
          if (statusOf(error) !== ErrorCode.MethodNotFound) throw error;
        });
    const lines = [...resources, ...(templates?.resourceTemplates ?? [])].map((entry) =>
      ['uri' in entry ? entry.uri : entry.uriTemplate, entry.name, entry.description].filter(Boolean).join(' | '),
    );
    if (nextCursor) lines.push(`There are more at the cursor ${nextCursor}`);
    return { content: [{ type: 'text', text: lines.join('\n') || 'It lists no resources.' }] };
  }

  async call(name: string, args: Record<string, unknown>, timeout: number, effect: Effect): Promise<CallToolResult> {
    return (await this.client.callTool({ name, arguments: args }, undefined, {
      signal: effect.signal,
      timeout,
      onprogress: ({ progress, total, message }) =>
        effect.stream('text', `${message ?? [progress, total].filter((count) => count !== undefined).join('/')}\n`),
    })) as CallToolResult;
  }

  /** The server answered, or was merely slow. After any other error the session is of no more use. */
  survives(error: unknown): boolean {
    return error instanceof McpError && error.code !== ErrorCode.ConnectionClosed;
  }

  /** The server has forgotten the session, as after a restart, and so did not run the call. */
  expired(error: unknown): boolean {
    // The specification says 404; the reference server, and those modelled on it, say 400.
    return this.transport.sessionId !== undefined && [400, 404].includes(statusOf(error));
  }

  explain(error: unknown): Sentence {
    if (this.overflowed) return fact('mcpTooLarge', { n: MAX_MESSAGE_MB });
    const status = statusOf(error);
    if (status === ErrorCode.RequestTimeout) return fact('mcpSlow');
    if (this.survives(error)) return messageOf(error);
    if (status === 401 || status === 403) return fact('mcpRefused', { status });
    if (status >= 300) return fact('mcpStatus', { status, text: messageOf(error).slice(0, 300) });
    const cause = status === ErrorCode.ConnectionClosed ? fact('mcpStopped') : faultOf(error);
    const text = this.lastWords();
    return text ? fact('mcpSaid', { cause, text }) : cause;
  }

  close(): Promise<void> {
    this.closed = true;
    this.client.onclose = undefined;
    return this.client.close();
  }
}
