import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { DemoInMemoryAuthProvider } from '@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js';
import { InvalidGrantError, InvalidTokenError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { mcpAuthRouter } from '@modelcontextprotocol/sdk/server/auth/router.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import express from 'express';
import { onTestFinished } from 'vitest';

/** The SDK's example, with refresh tokens that are good for one use, and revocation. */
class Authority extends DemoInMemoryAuthProvider {
  refreshable = new Map();
  renewals = 0;

  issue(clientId: string) {
    const [access_token, refresh_token] = [randomUUID(), randomUUID()];
    this.tokens.set(access_token, { clientId, scopes: [], expiresAt: Date.now() + 3_600_000 });
    this.refreshable.set(refresh_token, clientId);
    return { access_token, refresh_token, token_type: 'bearer' };
  }

  async exchangeAuthorizationCode(client, code) {
    await super.exchangeAuthorizationCode(client, code);
    return this.issue(client.client_id);
  }

  async exchangeRefreshToken(client, token) {
    if (this.refreshable.get(token) !== client.client_id) throw new InvalidGrantError('Spent');
    this.refreshable.delete(token);
    this.renewals++;
    return this.issue(client.client_id);
  }

  verifyAccessToken(token) {
    return super.verifyAccessToken(token).catch(() => Promise.reject(new InvalidTokenError('Expired')));
  }

  async revokeToken(_client, { token }) {
    this.refreshable.delete(token);
  }
}

/** An MCP server on loopback, behind the SDK's own authorization server if `guarded`. */
export async function hostedServer(tools: object[], answer: (params, token?: string) => object, guarded = false) {
  const app = express();
  const http = app.listen(0, '127.0.0.1');
  await once(http, 'listening');
  onTestFinished(() => void http.close().closeAllConnections());
  const url = new URL(`http://127.0.0.1:${http.address().port}/mcp`);
  const provider = new Authority((resource) => String(resource) === url.href);
  if (guarded) {
    app.use(mcpAuthRouter({ provider, issuerUrl: new URL(url.origin), resourceServerUrl: url }));
    const resourceMetadataUrl = `${url.origin}/.well-known/oauth-protected-resource/mcp`;
    app.use('/mcp', requireBearerAuth({ verifier: provider, resourceMetadataUrl }));
  }
  app.post('/mcp', async (request, response) => {
    const server = new Server({ name: 'hosted', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => answer(params, request.auth?.token));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  return { url: url.href, provider };
}

export const said = (text: string) => ({ content: [{ type: 'text', text }] });
