import { ENTRIES_NOTICE } from '../shared/setup.ts';
import { installTelegram } from './channels/telegram/index.ts';
import { installWebhook } from './channels/webhook.ts';
import type { Court } from './court.ts';
import { addCourtRoutes } from './gateway/court-routes.ts';
import { addEdictRoutes } from './gateway/edict-routes.ts';
import { addPetitionRoutes } from './gateway/petition-routes.ts';
import { installAgents } from './integrations/agents/index.ts';
import { installMcp } from './integrations/mcp/index.ts';
import { installSkills } from './integrations/skills/index.ts';
import { installSettings } from './models/routes.ts';
import { installOfficials } from './officials/appointments.ts';
import { installBriefing } from './officials/briefing.ts';
import { installRoster } from './officials/roster.ts';
import { installProjects } from './projects/index.ts';
import { installProtocols } from './protocols/index.ts';
import { installReplay } from './replay/index.ts';
import { installReview } from './review/index.ts';
import { installSchedules } from './routines/schedules.ts';
import { installTemplates } from './routines/templates.ts';
import { installTools } from './tools/index.ts';
import { installParts } from './tools/parts.ts';
import { installWeb } from './tools/web/index.ts';
import { installVault } from './vault/index.ts';
import { installWorkers } from './workers/index.ts';
import { installWorkspaces } from './workspace/index.ts';

/** Hooks of one kind run in this order. A name that is missing here is refused at start-up. */
// biome-ignore format: one line for each reason
export const HOOK_ORDER = [
  // These settle an official's own role, which the others amend.
  'roster', 'small models',
  // What is recalled comes before the brief's terms. Facts are saved before a review can end the assignment.
  'vault', 'lasting',
  // The emperor's rules act before any work moves on, and a plan that was turned down ends it before any review.
  'constitution', 'plan approval', 'delegation', 'attendants', 'outcome', 'muster', 'gate',
  // It lists what all of those have found.
  'audit',
  // A hat replaces the role's tools, so whatever adds to them comes after it.
  'protocols', 'workspace', 'tools', 'rules', 'parts', 'web', 'appointments', 'skills', 'mcp',
  // A project's instructions follow all that officials share between projects.
  'project',
  // The date ends the instructions, so that all before it stays in the provider's cache from day to day.
  'briefing',
  // An outside agent's model is served here, and any other by a worker if there is a queue.
  'agents', 'workers',
  // It adds a tool for whoever has come to run commands.
  'background',
  // It takes away some of what all the others have added.
  'fewer tools',
];

export function installFeatures(court: Court): void {
  let revision = 0;
  /** Has the pages read the lists of skills, servers, schedules and chats again. */
  const changed = (): void => court.notify(ENTRIES_NOTICE, ++revision);
  court.onClose(court.settings.onChange(changed));

  for (const add of [addEdictRoutes, addPetitionRoutes, addCourtRoutes, installSettings, installRoster]) add(court);
  installReview(court, installVault(court));
  installProtocols(court);
  installReplay(court);
  const workspaces = installWorkspaces(court);
  installTools(court, workspaces);
  installBriefing(court, workspaces);
  installAgents(court, workspaces);
  installWorkers(court, workspaces);
  for (const install of [installParts, installWeb, installOfficials, installTemplates, installProjects]) install(court);
  for (const install of [installSkills, installMcp, installSchedules, installTelegram, installWebhook])
    install(court, changed);
}
