import type { Readable } from 'node:stream';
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
import type { McpServerSettings } from '../../../shared/settings/reach.ts';
import type { Court } from '../../court.ts';
import type { Effect } from '../../kernel/ports.ts';
import { bounded } from '../../models/http.ts';
import { expand, expandValues } from '../../settings/variables.ts';
import { causeOf, lastWordsOf } from '../../web/faults.ts';
import { fetchOutside } from '../../web/outbound.ts';
import { CLIENT_INFO } from '../identity.ts';
import { launchOf } from '../launch.ts';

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

function transportOf(settings: McpServerSettings, court: Court): Transport {
  if (!settings.url)
    return new StdioClientTransport({
      ...launchOf(settings, court),
      stderr: 'pipe',
      maxBufferSize: MAX_MESSAGE_MB * 2 ** 20,
    });
  const { keys } = court.settings;
  const Remote = settings.type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
  const headers = expandValues(settings.headers, keys);
  return new Remote(new URL(expand(settings.url, keys)), { requestInit: { headers }, fetch: fetchBounded });
}

/** One session with one MCP server. This file loads the SDK, so it is imported on first use. */
export class Connection {
  private readonly client = new Client(CLIENT_INFO);
  private readonly transport: Transport;
  private readonly lastWords: () => string;
  private overflowed = false;

  constructor(settings: McpServerSettings, court: Court) {
    this.transport = transportOf(settings, court);
    this.lastWords =
      this.transport instanceof StdioClientTransport ? lastWordsOf(this.transport.stderr as Readable) : () => '';
  }

  async open(on: { toolsChanged(): void; closed(): void }): Promise<void> {
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, on.toolsChanged);
    this.client.onerror = ({ message }) => {
      this.overflowed ||= message.includes('exceeded maximum size');
    };
    await this.client.connect(this.transport, { timeout: CONNECT_TIMEOUT_MS });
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
    throw new Error(`it lists more than ${MAX_TOOLS} tools or ${MAX_PAGES} pages`);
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
    const { code } = error as { code?: unknown };
    return this.transport.sessionId !== undefined && (code === 404 || code === 400);
  }

  explain(error: unknown): string {
    if (this.overflowed) return `its answer is larger than ${MAX_MESSAGE_MB} MB`;
    if (error instanceof McpError && error.code === ErrorCode.RequestTimeout) return 'it did not answer in time';
    const { code } = error as { code?: unknown };
    if (code === 401 || code === 403) return `it refused the credentials (HTTP ${code}); check its headers`;
    const said = this.survives(error) ? '' : this.lastWords();
    return said ? `${causeOf(error)}. It said: ${said}` : causeOf(error);
  }

  close(): Promise<void> {
    this.client.onclose = undefined;
    return this.client.close();
  }
}
