import { fact, inEnglish } from '../../../shared/facts/index.ts';
import { isGranted } from '../../../shared/integrations.ts';
import type { Court } from '../../court.ts';
import type { Place } from '../../kernel/ports.ts';
import { within } from '../../waiting.ts';
import { routeServers } from './routes.ts';
import { fingerprintOf, McpServer, toolPrefix } from './server.ts';

/** How long an assignment waits to learn a new server's tools before it starts without them. */
const FIRST_LIST_WAIT_MS = 20_000;
/** A server that could not be listed delays no other assignment for this long. */
const REST_AFTER_FAILURE_MS = 60_000;

export function installMcp(court: Court, changed: () => void): void {
  const { kernel, settings } = court;
  const servers = new Map<string, McpServer>();

  function follow(): void {
    const wanted = new Map(Object.entries(settings.current.mcpServers));
    for (const [name, server] of servers) {
      const next = wanted.get(name);
      if (next && fingerprintOf(next) === server.fingerprint) {
        server.settings = next;
        server.register();
      } else {
        servers.delete(name);
        void server.retire();
      }
    }
    for (const [name, next] of wanted) {
      if (!servers.has(name) && !next.disabled) servers.set(name, new McpServer(court, name, next, changed));
    }
  }

  function grantedAt({ assignment }: Place): McpServer[] {
    const names = settings.current.officials[assignment.official]?.mcpServers;
    return [...servers.values()].filter(({ name }) => isGranted(names, name));
  }

  async function learnTools(server: McpServer, place: Place): Promise<void> {
    if (Date.now() - (server.failedAt ?? 0) > REST_AFTER_FAILURE_MS) {
      const listing = server.connect().catch(() => undefined);
      await within(FIRST_LIST_WAIT_MS, listing);
    }
    if (server.listed || place.assignment.outcome) return;
    server.failedAt ??= Date.now();
    const problem = server.view().problem ?? fact('mcpStarting', { name: server.name });
    kernel.deliver(
      place,
      'context',
      `${inEnglish(problem)}\nIts tools are missing for now; say so if the task needs them.`,
    );
  }

  kernel.use({
    name: 'mcp',
    role: (role, place) => ({
      ...role,
      tools: [...role.tools, ...grantedAt(place).map(({ name }) => `${toolPrefix(name)}*`)],
    }),
    prepare(place) {
      // From the role, not the grants: a hat may name a server's tools itself.
      const { tools } = kernel.equipmentOf(place).role;
      const unknown = [...servers.values()].filter(
        (server) => !server.listed && tools.some((tool) => tool.startsWith(toolPrefix(server.name))),
      );
      if (unknown.length === 0) return undefined;
      return Promise.all(unknown.map((server) => learnTools(server, place))).then(() => undefined);
    },
  });

  follow();
  settings.onChange(follow);
  court.onClose(async () => void (await Promise.all([...servers.values()].map((server) => server.retire()))));
  routeServers(court, servers);
}
