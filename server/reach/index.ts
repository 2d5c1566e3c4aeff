import { REACH_NOTICE } from '../../shared/reach.ts';
import type { Court } from '../court.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import { installAgents } from './agents/index.ts';
import { installMcp } from './mcp/index.ts';
import { installOfficials } from './officials.ts';
import { installSchedules } from './schedules.ts';
import { installSkills } from './skills/index.ts';
import { installTelegram } from './telegram/index.ts';
import { installTemplates } from './templates.ts';
import { installWebhook } from './webhook.ts';

/** The court's links to the outside. */
export function installReach(court: Court, workspaces: Workspaces): void {
  let revision = 0;
  const changed = (): void => court.notify(REACH_NOTICE, ++revision);
  court.onClose(court.settings.onChange(changed));

  installOfficials(court);
  installSkills(court, changed);
  installMcp(court, changed);
  installAgents(court, workspaces);
  installTemplates(court);
  installSchedules(court, changed);
  installTelegram(court, changed);
  installWebhook(court, changed);
}
