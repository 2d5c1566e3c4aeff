import type { Settings } from '../../../shared/settings/index.ts';
import { splitModelName } from '../../../shared/vendors.ts';
import type { Court } from '../../court.ts';
import type { Hooks, Role } from '../../kernel/ports.ts';
import { isSmallProvider } from '../../models/provider.ts';
import { CHARTERS, colleaguesOf } from '../charters.ts';

const CHANCELLOR_ADVICE =
  "You cannot see the user's files, and the officials can. For every task and every question, call hand_over with the " +
  'official who fits best. Answer only greetings yourself.';
const DISTRACTIONS = ['delegate', 'plan', 'ask_emperor', 'browser'];
/** Other features add these to a role. */
const ADDED_TOOLS = ['read_output', 'command_output', 'appoint_official'];

/** The kind of provider behind a role whose work is simplified. An official's own list of tools overrides that. */
export function smallKindOf(role: Role, official: string, { providers, officials }: Settings): string | undefined {
  const { provider: name } = splitModelName(role.model ?? '');
  const provider = providers[name] ?? { kind: name };
  return isSmallProvider(provider) && !officials[official]?.tools ? provider.kind : undefined;
}

/** The chancellor only hands over, and a minister does the work without conferring. */
export function smallRoleHooks({ settings }: Court): Hooks {
  return {
    name: 'small models',
    role(role, { assignment: { official, purpose } }) {
      const kind = smallKindOf(role, official, settings.current);
      if (!kind) return role;
      if (official === 'chancellor' && !purpose) {
        const instructions = role.instructions.replace(CHARTERS.chancellor.instructions, CHANCELLOR_ADVICE);
        return { ...role, instructions, tools: role.tools.filter((tool) => tool === 'hand_over') };
      }
      // The guide hands a follow-up on to whoever has the tools for it.
      const withheld = kind === 'embedded' ? DISTRACTIONS : [...DISTRACTIONS, 'hand_over'];
      const instructions = role.instructions.replace(`\n${colleaguesOf(official, settings.current)}`, '');
      return { ...role, instructions, tools: role.tools.filter((tool) => !withheld.includes(tool)) };
    },
  };
}

export function fewerToolsHooks({ settings }: Court): Hooks {
  return {
    name: 'fewer tools',
    role: (role, { assignment: { official } }) =>
      smallKindOf(role, official, settings.current)
        ? { ...role, tools: role.tools.filter((tool) => !ADDED_TOOLS.includes(tool)) }
        : role,
  };
}
