import { assignmentOf } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import type { CourtFacts } from '../../shared/wire.ts';
import type { Court } from '../court.ts';
import type { Ports, Role } from '../kernel/ports.ts';
import type { Models } from '../models/index.ts';
import type { SettingsStore } from '../settings/store.ts';
import { TRAITS_BY_TOOL } from '../tools/catalogue.ts';
import { roleOf, rosterOf } from './charters.ts';
import { planTool } from './plan.ts';
import { guidance } from './small/guide/index.ts';
import { fewerToolsHooks, smallRoleHooks } from './small/roles.ts';

const SLEEP_CHECK_MS = 15_000;

/** Roles as the settings have them now. They are built once for each version of the settings. */
export function rolesFrom(settings: SettingsStore, models: Models): Ports['role'] {
  const roles = new Map<string, Role>();
  settings.onChange(() => roles.clear());
  return (id) => {
    const role = roles.get(id) ?? roleOf(id, settings.current, models.defaultName());
    if (role) roles.set(id, role);
    return role;
  };
}

export function installRoster(court: Court): void {
  const { kernel, settings } = court;
  const publish = (): void =>
    court.notify('court', {
      roster: rosterOf(settings.current),
      workspace: court.workspace,
      traits: TRAITS_BY_TOOL,
      fault: kernel.fault,
    } satisfies CourtFacts);
  publish();
  settings.onChange(publish);
  kernel.onFault = publish;

  kernel.addTool(planTool(kernel));
  kernel.use({
    name: 'roster',
    role(role, { memorial, assignment }) {
      const { id, official, parent, purpose } = assignment;
      if (official === CLERK && parent) {
        // A clerk has the powers of the minister they serve and no more. The chancellor's have a clerk's own.
        const master = assignmentOf(memorial, parent).official;
        const { model, tools } = (master !== 'chancellor' && kernel.roleOf(master)) || role;
        return { ...role, model, tools: tools.filter((tool) => tool !== 'delegate') };
      }
      if (purpose || role.tools.length === 0) return role;
      const handOver = id === memorial.root && role.tools.includes('delegate') ? ['hand_over'] : [];
      // Every edict pays for the chancellor's tools, and their delegations show anyway.
      const plan = official !== 'chancellor' || memorial.edict.tier ? ['plan'] : [];
      return { ...role, tools: [...handOver, ...role.tools, ...plan] };
    },
  });
  kernel.use({ ...smallRoleHooks(court), steers: guidance(court) });
  kernel.use(fewerToolsHooks(court));
  if (court.resident) court.onStart(() => keepHours(court));
}

/** Officials with nothing to do sleep once the court is adjourned or they have long been idle, and wake for work. */
function keepHours(court: Court): void {
  const { kernel, settings } = court;
  const started = Date.now();
  const lastActive = new Map<string, number>();
  const asleep = (id: string): boolean => kernel.session.resting[id]?.state === 'SLEEPING';
  const wake = (official: string, at: number): void => {
    lastActive.set(official, at);
    if (asleep(official)) kernel.record(null, 'official_woke', { official });
  };
  const sendToSleep = (): void => {
    if (!kernel.working) return;
    const busy = new Set(
      [...kernel.live.values()]
        .filter(({ status }) => status === 'in_progress')
        .flatMap((memorial) => memorial.open.map((id) => assignmentOf(memorial, id).official)),
    );
    const idleSince = Date.now() - settings.current.sleepAfterMinutes * 60_000;
    for (const { id } of rosterOf(settings.current)) {
      const due = !kernel.session.open || (lastActive.get(id) ?? started) < idleSince;
      if (due && !busy.has(id) && !asleep(id)) kernel.record(null, 'official_slept', { official: id });
    }
  };

  kernel.subscribe('hours', (event) => {
    if (event.type === 'model_started' || event.type === 'model_finished') wake(event.source, event.at);
    else if (event.type === 'court_opened') for (const { id } of rosterOf(settings.current)) wake(id, event.at);
    else if (!kernel.session.open && (event.type === 'court_adjourned' || event.type === 'edict_finished'))
      sendToSleep();
  });
  const timer = setInterval(sendToSleep, SLEEP_CHECK_MS).unref();
  court.onClose(() => clearInterval(timer));
}
