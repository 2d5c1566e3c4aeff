import { CLERK, OFFICES, type Office } from '../../shared/officials.ts';
import type { Trait } from '../../shared/tools.ts';
import type { Court } from '../court.ts';
import type { Tool } from '../kernel/ports.ts';
import type { Workspaces } from '../workspace/workspaces.ts';

export type Holder = Office | typeof CLERK | 'appointee';

export const EVERYONE: Holder[] = [...OFFICES, CLERK, 'appointee'];
export const WRITERS: Holder[] = ['revenue', 'works', 'rites', 'war', 'justice', CLERK, 'appointee'];

/** The default export of a file named `*.tool.ts` in this folder or below it. Nothing else needs to know the file. */
export interface BuiltIn {
  /** By name: what each of its tools can do, and who has it unless the settings say otherwise. */
  tools: Record<string, { traits: Trait[]; heldBy: Holder[] }>;
  make(court: Court, workspaces: Workspaces): Tool[];
}
