import { installRoster } from './court/roster.ts';
import type { Court } from './court.ts';
import { addCourtRoutes } from './gateway/court-routes.ts';
import { addEdictRoutes } from './gateway/edict-routes.ts';
import { installSettings } from './settings/index.ts';
import { installVault } from './vault/index.ts';

/** Hooks run in this order. */
export async function installFeatures(court: Court): Promise<void> {
  addEdictRoutes(court);
  addCourtRoutes(court);
  installSettings(court);
  installRoster(court);
  installVault(court);
  court.kernel.use({
    name: 'keys',
    afterCall: (result) => ({ ...result, output: court.settings.keys.redact(result.output) }),
  });
}
