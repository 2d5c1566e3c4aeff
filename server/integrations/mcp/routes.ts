import { isDeepStrictEqual } from 'node:util';
import { fact } from '../../../shared/facts/index.ts';
import { type McpServerSettings, programNameSchema } from '../../../shared/settings/integrations.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import { entryOf, routeEntries } from '../../settings/entries.ts';
import { revocations, routeGrants } from '../../settings/grants.ts';
import { hideSecrets, stowSecrets } from '../../settings/variables.ts';
import { Account } from './account.ts';
import { readPasted } from './pasted.ts';
import type { McpServer } from './server.ts';
import { routeSignIn, signOut } from './sign-in.ts';

export function routeServers(court: Court, servers: Map<string, McpServer>): void {
  const { api, settings } = court;

  function admit(given: McpServerSettings, name: string, was = name): McpServerSettings {
    const stowed = stowSecrets(
      { kind: 'MCP', name, was, before: settings.current.mcpServers[was] },
      given,
      settings.keys,
    );
    // A new key leaves the reference to it as it was, so nothing else would tell a server that runs with the old one.
    const running = servers.get(name);
    if (running?.view().state === 'connected' && !isDeepStrictEqual(stowed, given)) void running.disconnect();
    return stowed;
  }

  function serverNamed(name: string): McpServer {
    entryOf(settings.current.mcpServers, name, 'MCP server');
    const server = servers.get(name);
    if (!server) throw new CourtError('conflict', fact('serverDisabled'));
    return server;
  }

  /** Its grants, hidden keys and sign-in go with it. */
  function rename(was: string, name: string, server: McpServerSettings): void {
    settings.edit([
      { path: ['mcpServers', name], value: admit(server, name, was) },
      { path: ['mcpServers', was] },
      ...revocations(court, 'mcpServers', was, name),
    ]);
    const old = new Account(settings.keys, was);
    new Account(settings.keys, name).save(old.login);
    old.save(undefined);
  }

  routeSignIn(court, serverNamed);
  routeGrants(court, 'mcpServers', 'MCP server', () => Object.keys(settings.current.mcpServers));
  routeEntries(court, {
    section: 'mcpServers',
    noun: 'MCP server',
    name: programNameSchema,
    admit,
    removed: (name) => void signOut(court, name),
  });
  api.handle('listMcpServers', () =>
    Object.entries(settings.current.mcpServers).map(
      ([name, server]) =>
        servers.get(name)?.view() ?? { name, settings: hideSecrets(server), state: 'idle' as const, tools: [] },
    ),
  );
  api.handle('addMcpServers', ({ body: { text, replace, was } }) => {
    const pasted = Object.entries(readPasted(text));
    const names = pasted.map(([name]) => name);
    const taken = names.find((name) => name !== was && Object.hasOwn(settings.current.mcpServers, name));
    if (taken && !replace) throw new CourtError('conflict', fact('serverExists', { name: taken }));
    if (was === undefined || names.includes(was)) {
      settings.edit(pasted.map(([name, server]) => ({ path: ['mcpServers', name], value: admit(server, name) })));
      return { names };
    }
    entryOf(settings.current.mcpServers, was, 'MCP server');
    if (pasted.length > 1) throw new CourtError('bad_input', fact('renameOne'));
    for (const [name, server] of pasted) rename(was, name, server);
    return { names };
  });
  api.handle('connectMcpServer', async ({ params }) => {
    const server = serverNamed(params.name);
    if (server.view().state === 'connected') await server.disconnect();
    // A failure is part of the view.
    await server.connect().catch(() => undefined);
    return server.view();
  });
}
