import type { Memorial } from '../../shared/memorial.ts';
import type { Template } from '../../shared/settings/routines.ts';
import type { Court } from '../court.ts';
import { existingWorkspace } from '../home.ts';

export function issueEdict(
  court: Court,
  {
    text,
    official,
    protocol,
    workspace = '',
    attachments,
    timeZone,
  }: Template & { attachments?: string[]; timeZone?: string },
  channel?: string,
): Promise<Memorial> {
  return court.kernel.commands.issue({
    text,
    official,
    protocol: protocol ? [protocol] : undefined,
    workspace: existingWorkspace(workspace, court.workspace),
    attachments,
    timeZone,
    channel,
  });
}
