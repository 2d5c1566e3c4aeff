import type { Memorial } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import type { Bounds } from '../workspace/paths.ts';
import { dotenvRedactor, type Redact } from '../workspace/secrets.ts';

export function boundsOf(court: Court, memorial: Memorial): Bounds {
  return { workspace: memorial.edict.workspace, home: court.home };
}

/** Hides the court's keys and those in the workspace's .env files. */
export function redactorIn(court: Court, workspace: string, dotenvs?: readonly string[]): Redact {
  const hideDotenv = dotenvRedactor(workspace, dotenvs);
  return (text) => court.settings.keys.redact(hideDotenv(text));
}

export function redactorOf(court: Court, memorial: Memorial, dotenvs?: readonly string[]): Redact {
  return redactorIn(court, memorial.edict.workspace, dotenvs);
}
