import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { McpServer } from '@agentclientprotocol/sdk';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { ToolResult, ToolSpec } from '../../kernel/ports.ts';
import { CLIENT_INFO } from '../identity.ts';
import { BRIDGE_NAME } from './steps.ts';

/** Progress keeps an agent from giving up on a call that waits for other officials or for the emperor. */
const PROGRESS_EVERY_MS = 10_000;

type Caller = (name: string, args: unknown) => Promise<ToolResult>;

/** Serves an official's court tools, such as `delegate` and `publish`, to their agent: MCP, on a secret loopback URL. */
export class Bridge {
  private readonly path = `/${randomBytes(24).toString('hex')}`;
  private readonly http = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  constructor(
    private readonly tools: readonly ToolSpec[],
    private readonly call: Caller,
  ) {}

  async open(): Promise<McpServer> {
    await once(this.http.listen(0, '127.0.0.1').unref(), 'listening');
    const url = `http://127.0.0.1:${(this.http.address() as AddressInfo).port}${this.path}`;
    return { type: 'http', name: BRIDGE_NAME, url, headers: [] };
  }

  close(): void {
    this.http.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.url !== this.path || request.method !== 'POST') {
      response.writeHead(request.url === this.path ? 405 : 404).end();
      return;
    }
    const server = new Server(CLIENT_INFO, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: this.tools.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
    }));
    server.setRequestHandler(CallToolRequestSchema, async ({ params }, { sendNotification }) => {
      if (!this.tools.some(({ name }) => name === params.name)) throw new Error(`There is no tool ${params.name}.`);
      const progressToken = params._meta?.progressToken;
      const beat = setInterval(() => {
        if (progressToken === undefined) return;
        const progress = { progressToken, progress: Date.now() };
        sendNotification({ method: 'notifications/progress', params: progress }).catch(() => undefined);
      }, PROGRESS_EVERY_MS);
      response.once('close', () => clearInterval(beat));
      const { output, failed } = await this.call(params.name, params.arguments ?? {});
      return { content: [{ type: 'text', text: output }], isError: failed };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.once('close', () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }
}
