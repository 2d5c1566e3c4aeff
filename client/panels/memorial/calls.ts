import { argsOf, type Call } from '../../../shared/memorial.ts';
import { oneLine } from '../../../shared/summary.ts';

/** The argument that says most about a call: its command, path, address or query. */
export function subjectOf(call: Call): string {
  const args = argsOf(call);
  if (typeof args !== 'object' || args === null) return oneLine(String(args ?? ''));
  const { command, path, url, query } = args as Record<string, unknown>;
  const subject = [command, query, path, url, ...Object.values(args)].find((value) => typeof value === 'string');
  return oneLine(subject ?? '');
}
