import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { clearDrafts } from './backup/draft.ts';
import { applyRestore, concludeRestore } from './backup/restore.ts';
import type { Court } from './court.ts';
import { CourtError, messageOf } from './errors.ts';
import { HOOK_ORDER, installFeatures } from './features.ts';
import { Access, hostInUrl, isWildcard } from './gateway/access.ts';
import { Api } from './gateway/api.ts';
import { addHoldRoute } from './gateway/holds.ts';
import { createApp } from './gateway/http.ts';
import { createPages } from './gateway/socket.ts';
import { accessToken, addressPath, existingWorkspace, HomeInUse, journalPath, lockHome, ownWorkspace } from './home.ts';
import { Journal } from './journal/journal.ts';
import { Kept } from './journal/kept.ts';
import { Kernel } from './kernel/kernel.ts';
import { Models } from './models/index.ts';
import { rolesFrom } from './officials/roster.ts';
import { SettingsStore } from './settings/store.ts';
import { Network } from './web/network.ts';

export interface CourtOptions {
  home: string;
  workspace?: string;
  host?: string;
  /** Zero takes any free port. */
  port?: number;
  /** False holds the court for one command: other unfinished edicts, schedules and bots stay as they are. */
  resident?: boolean;
  /** Closes this court and starts it again, as a restore needs. */
  restart?(): void;
  /** Where keys are looked for. Defaults to this process's environment and folder. */
  keySources?: ConstructorParameters<typeof SettingsStore>[1];
}

export interface RunningCourt {
  court: Court;
  url: string;
  token: string;
  /** Resolves once no other terminal command is using this court. */
  released(): Promise<void>;
  close(): Promise<void>;
}

/** Room for the longest search, in Chinese, percent-encoded. */
const MAX_HEADER_BYTES = 64 * 1024;

type Closer = () => unknown;

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new CourtError(
      'unavailable',
      taken ? `Port ${port} is in use. Choose another with --port.` : `Cannot listen on ${host}: ${messageOf(error)}`,
    );
  }
  return `http://${isWildcard(host) ? '127.0.0.1' : hostInUrl(host)}:${(server.address() as AddressInfo).port}`;
}

async function assemble(options: CourtOptions, closers: Closer[]): Promise<Omit<RunningCourt, 'close'>> {
  const { home, host = '127.0.0.1', port = 0, resident = true } = options;
  const restored = applyRestore(home);
  const workspace = options.workspace === undefined ? ownWorkspace(home) : existingWorkspace(options.workspace);
  const token = accessToken(home);
  const journal = new Journal(journalPath(home));
  closers.push(() => journal.close());
  const kept = new Kept(home);
  await kept.clear(journal.erasedEdicts());
  clearDrafts(home);
  const settings = new SettingsStore(home, options.keySources);
  const models = new Models(settings);
  const kernel = new Kernel(journal, {
    lead: 'chancellor',
    hookOrder: HOOK_ORDER,
    limits: () => settings.current,
    role: rolesFrom(settings, models),
    model: (name) => models.model(name),
    part: (edictId, hash) => kept.read(edictId, hash),
  });
  closers.push(
    () => kernel.shutDown(),
    () => models.close(),
    () => settings.close(),
  );
  settings.watch();
  settings.keys.conceal(['VERMILION_TOKEN']);

  const access = new Access(token, host, () => settings.current.allowedHosts);
  const pages = createPages(kernel, access, restored);
  const starters: (() => void)[] = [];
  const preparers: Closer[] = [];
  const api = new Api();
  const network = new Network(() => settings.current.fetch.allowPrivate);
  const court: Court = {
    ...{ home, workspace, resident, settings, models, kernel, journal, kept, network, api },
    notify: pages.notify,
    onStart: (start) => void starters.push(start),
    onClosing: (prepare) => void preparers.push(prepare),
    onClose: (close) => void closers.push(close),
  };
  installFeatures(court);
  if (restored) await concludeRestore(home, kernel);
  api.handle('restartCourt', ({ response }) => {
    if (!options.restart)
      throw new CourtError(
        'conflict',
        'Another command holds the court. A staged backup is applied at the next start.',
      );
    response.once('close', options.restart);
  });

  const released = addHoldRoute(api);

  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES }, createApp(api, access, kernel));
  pages.attach(server);
  const url = await listen(server, host, port);
  network.courtPort = (server.address() as AddressInfo).port;
  writeFileSync(addressPath(home), url);
  closers.push(
    () => kernel.halt(),
    ...preparers,
    () => {
      rmSync(addressPath(home), { force: true });
      pages.close();
      server.close().closeAllConnections();
    },
  );
  kernel.start(resident);
  for (const start of starters) start();
  return { court, url, token, released };
}

/** Opens the data folder, goes on with what was unfinished, and serves page, API and socket on one port. */
export async function startCourt(options: CourtOptions): Promise<RunningCourt> {
  const unlock = lockHome(options.home);
  if (!unlock) throw new HomeInUse(options.home);
  rmSync(addressPath(options.home), { force: true });
  const closers: Closer[] = [unlock];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    return { ...(await assemble(options, closers)), close };
  } catch (error) {
    await close();
    throw error;
  }
}
