import { installReview } from './court/index.ts';
import { installRoster } from './court/roster.ts';
import type { Court } from './court.ts';
import { addCourtRoutes } from './gateway/court-routes.ts';
import { addEdictRoutes } from './gateway/edict-routes.ts';
import { addPetitionRoutes } from './gateway/petition-routes.ts';
import { installProtocols } from './protocols/index.ts';
import { installReach } from './reach/index.ts';
import { installSettings } from './settings/index.ts';
import { installTools } from './tools/index.ts';
import { installParts } from './tools/parts.ts';
import { installVault } from './vault/index.ts';
import { installWorkers } from './workers/index.ts';
import { installWorkspaces } from './workspace/index.ts';

/** Hooks run in this order, so each feature sees the role as those before it have left it. */
export function installFeatures(court: Court): void {
  addEdictRoutes(court);
  addPetitionRoutes(court);
  addCourtRoutes(court);
  installSettings(court);
  installRoster(court);
  installReview(court, installVault(court));
  installProtocols(court);
  const workspaces = installWorkspaces(court);
  installTools(court, workspaces);
  installParts(court);
  installReach(court, workspaces);
  installWorkers(court, workspaces);
}
