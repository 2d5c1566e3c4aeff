import { hasWorkedSince, roundStart, wasTold } from '../../shared/inspect.ts';
import { GENERALISTS, generalistsOf } from '../../shared/officials.ts';
import type { Settings } from '../../shared/settings/index.ts';
import { splitModelName } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import type { CallPlace, Hooks, Role } from '../kernel/ports.ts';
import { isSmallProvider } from '../models/provider.ts';
import { CHARTERS, colleaguesOf, rosterOf } from './charters.ts';

const CHANCELLOR_ADVICE =
  "You cannot see the user's files, and the officials can. For every task and every question, call hand_over with the " +
  'official who fits best. Answer only greetings yourself.';
const ministerAdvice = (tools: string[]): string =>
  [
    'The facts are in the files of the workspace: first read those that matter, with read_file.',
    tools.includes('edit_file') &&
      'To change a file, call edit_file with the text that is there now as old. Make a new file only if the task asks for one.',
    tools.includes('save_memory') && 'When told to remember something, call save_memory.',
    'The user sees only the answer in finish, so put the facts and figures themselves in it.',
  ]
    .filter(Boolean)
    .join(' ');
const FINISH_NUDGE = 'You have changed no file. If the task needs that, do it now. Then call finish.';
const QUERY_ADVICE =
  'Keep queries simple, one file each, with its path in quotes after FROM. ' +
  'Work out a difference or a percentage with a query too.';
const SEARCH_HINT = 'If that does not answer it, do not search again: read the listed files with read_file.';
/** Either of the two may be handed any edict. */
const GENERALISTS_TOOLS = ['query_table', 'delete_file', 'save_memory'];
const DISTRACTIONS = ['delegate', 'hand_over', 'plan', 'ask_emperor', 'browser'];
/** Other features add these to a role, and small models call them for no reason. */
const ADDED_TOOLS = ['read_output', 'command_output', 'appoint_official'];

/** A chancellor who can do anything else answers without having the work done. */
function asChancellor(role: Role, colleagues: string, settings: Settings): Role {
  const roster = rosterOf(settings).filter(({ id }) => id !== 'chancellor');
  const offered = generalistsOf(roster.map(({ id }) => id));
  const choices = roster.filter(({ id }) => offered.includes(id)).map(({ id, work }) => `${id} (${work})`);
  const instructions = role.instructions
    .replace(CHARTERS.chancellor.instructions, CHANCELLOR_ADVICE)
    .replace(colleagues, () => `Officials: ${choices.join('; ')}.`);
  return { ...role, instructions, tools: role.tools.filter((tool) => tool === 'hand_over') };
}

/** A minister who can confer passes the work on. */
function asMinister(role: Role, colleagues: string, official: string): Role {
  const lent = GENERALISTS.includes(official) ? GENERALISTS_TOOLS : [];
  const tools = [...new Set([...role.tools, ...lent])].filter((tool) => !DISTRACTIONS.includes(tool));
  const lines = [
    role.instructions.replace(`\n${colleagues}`, ''),
    ministerAdvice(tools),
    ...(tools.includes('query_table') ? [QUERY_ADVICE] : []),
  ];
  return { ...role, tools, instructions: lines.join('\n') };
}

function isSmall(name: string | undefined, { providers }: Settings): boolean {
  const { provider } = splitModelName(name ?? '');
  return isSmallProvider(providers[provider] ?? { kind: provider });
}

/** An official's own list of tools overrides what a small model would be given. */
function isSimplified(role: Role, official: string, settings: Settings): boolean {
  return isSmall(role.model, settings) && !settings.officials[official]?.tools;
}

/** Which tool to turn to next, where small models would otherwise guess or give up. */
function hintAfter({ name, args }: CallPlace['call']): { tool: string; text: string } | undefined {
  if (name === 'search_memory' || name === 'search_files') return { tool: 'read_file', text: SEARCH_HINT };
  const { path } = (args ?? {}) as { path?: string };
  if (name !== 'read_file' || !/\.(csv|tsv|xlsx)$/i.test(path ?? '')) return undefined;
  const text = `Never add these rows up yourself. Call query_table with: SELECT SUM(column) FROM '${path}'`;
  return { tool: 'query_table', text };
}

/** Fewer choices and less to guess, for models of a few billion parameters. */
export function smallModelHooks({ settings, kernel }: Court): Hooks {
  return {
    name: 'small models',
    role(role, { assignment: { official, purpose } }) {
      if (!isSimplified(role, official, settings.current)) return role;
      const colleagues = colleaguesOf(official, settings.current);
      return official === 'chancellor' && !purpose
        ? asChancellor(role, colleagues, settings.current)
        : asMinister(role, colleagues, official);
    },
    // Small models tell of work that they never did, and only a stated outcome can be held against the record.
    reviews(place) {
      const { memorial, assignment } = place;
      const since = roundStart(memorial);
      if (assignment.stated || assignment.purpose || assignment.official === 'chancellor') return false;
      const { model, tools } = kernel.equipmentOf(place).role;
      if (!isSmall(model, settings.current) || hasWorkedSince(assignment, since)) return false;
      const key = `finish ${since}`;
      if (wasTold(assignment, key) || !tools.includes('finish')) return false;
      kernel.deliver(place, 'nudge', FINISH_NUDGE, { key });
      return true;
    },
    afterCall(result, place) {
      const hint = result.failed ? undefined : hintAfter(place.call);
      if (!hint) return result;
      const { model, tools } = kernel.equipmentOf(place).role;
      if (!isSmall(model, settings.current) || !tools.includes(hint.tool)) return result;
      return { ...result, output: `${result.output.trimEnd()}\n\n${hint.text}` };
    },
  };
}

export function fewerToolsHooks({ settings }: Court): Hooks {
  return {
    name: 'fewer tools',
    role: (role, { assignment: { official } }) =>
      isSimplified(role, official, settings.current)
        ? { ...role, tools: role.tools.filter((tool) => !ADDED_TOOLS.includes(tool)) }
        : role,
  };
}
