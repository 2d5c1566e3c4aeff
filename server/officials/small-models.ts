import { hasWorkedSince, roundStart, wasTold } from '../../shared/inspect.ts';
import type { Settings } from '../../shared/settings/index.ts';
import { splitModelName } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import type { Hooks } from '../kernel/ports.ts';
import { isSmallProvider } from '../models/provider.ts';
import { hasTrait } from '../tools/catalogue.ts';
import { CHARTERS } from './charters.ts';

const CHANCELLOR_ADVICE =
  'Answer small talk yourself. For anything about files or work, call hand_over with the official who fits best. ' +
  'Save lasting facts about the user to memory.';
const ministerAdvice = (tools: string[]): string =>
  `Read a file before you use it. When you have the facts, save any ${tools.includes('write_document') ? 'report with write_document, and plain text' : 'report or document'} with write_file.`;
const FINISH_NUDGE = 'You have changed no file. If the task needs that, do it now. Then call finish.';
const QUERY_ADVICE = "Keep queries simple, one file each, such as: SELECT SUM(amount) FROM 'dir/file.csv'";

/** A chancellor who can read answers without having the work done, and a minister who can confer passes it on. */
function isWithheld(tool: string, leads: boolean): boolean {
  if (tool === 'delegate' || tool === 'plan') return true;
  return leads ? hasTrait(tool, 'reads') : tool === 'hand_over' || tool === 'ask_emperor';
}

function isSmall(name: string | undefined, { providers }: Settings): boolean {
  const { provider } = splitModelName(name ?? '');
  return isSmallProvider(providers[provider] ?? { kind: provider });
}

/** Fewer choices and less to guess, for models of a few billion parameters. */
export function smallModelHooks({ settings, kernel }: Court): Hooks {
  return {
    name: 'small models',
    role(role, { assignment: { official, purpose } }) {
      if (!isSmall(role.model, settings.current) || settings.current.officials[official]?.tools) return role;
      const leads = official === 'chancellor' && !purpose;
      const tools = role.tools.filter((tool) => !isWithheld(tool, leads));
      if (leads)
        return {
          ...role,
          tools,
          instructions: role.instructions.replace(CHARTERS.chancellor.instructions, CHANCELLOR_ADVICE),
        };
      const lines = [
        role.instructions,
        ministerAdvice(tools),
        ...(tools.includes('query_table') ? [QUERY_ADVICE] : []),
      ];
      return { ...role, tools, instructions: lines.join('\n') };
    },
    // Small models tell of work that they never did, and only a stated outcome can be held against the record.
    reviews(place) {
      const { memorial, assignment } = place;
      const since = roundStart(memorial);
      if (assignment.stated || assignment.purpose || assignment.official === 'chancellor') return false;
      if (!isSmall(kernel.equipmentOf(place).role.model, settings.current) || hasWorkedSince(assignment, since))
        return false;
      const key = `finish ${since}`;
      if (wasTold(assignment, key) || !kernel.equipmentOf(place).role.tools.includes('finish')) return false;
      kernel.deliver(place, 'nudge', FINISH_NUDGE, { key });
      return true;
    },
    afterCall(result, place) {
      const { path } = (place.call.args ?? {}) as { path?: string };
      if (place.call.name !== 'read_file' || result.failed || !/\.(csv|tsv|xlsx)$/i.test(path ?? '')) return result;
      const { model, tools } = kernel.equipmentOf(place).role;
      if (!isSmall(model, settings.current) || !tools.includes('query_table')) return result;
      const hint = `Never add these rows up yourself. Call query_table with: SELECT SUM(column) FROM '${path}'`;
      return { ...result, output: `${result.output.trimEnd()}\n\n${hint}` };
    },
  };
}
