import { inEnglish } from '../../shared/facts/index.ts';
import { wasTold } from '../../shared/inspect.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { PURPOSES } from '../../shared/review.ts';
import { excerpt } from '../../shared/summary.ts';
import { orNothing } from '../../shared/values.ts';
import type { Court } from '../court.ts';
import { BRIEFING } from '../kernel/context.ts';
import type { Place } from '../kernel/ports.ts';
import { LONG_EDICT } from '../kernel/tuning.ts';
import { hasTrait } from '../tools/catalogue.ts';
import { boundsOf, redactorOf } from '../tools/context.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import { Glances, gitState } from './glance.ts';

const LATER_WORDS = 4;
const SYSTEMS: Record<string, string> = { darwin: 'macOS', win32: 'Windows', linux: 'Linux' };
const SANDBOXED =
  "Commands run in a sandbox: no network unless you ask for it, and of the user's files only the workspace.";
const COMMAND_RULES = {
  draft: `${SANDBOXED} They run unasked; deleting the user's files waits for approval.`,
  sandbox: `${SANDBOXED} The user is asked about each one that is not readOnly.`,
  unconfined: 'There is no sandbox, and the user is asked about each command.',
};

const calendars = new Map<string | undefined, Intl.DateTimeFormat>();
/** The day is asked for at every turn, and formatting it is slow. */
let latestDay = { key: '', day: '' };

/** `Saturday 2027-01-02 (Asia/Shanghai)` */
function dayOf(at: number, timeZone: string | undefined): string {
  const key = `${Math.floor(at / 60_000)} ${timeZone}`;
  if (latestDay.key === key) return latestDay.day;
  const calendar =
    calendars.get(timeZone) ??
    new Intl.DateTimeFormat('en', { timeZone, weekday: 'long', year: 'numeric', month: '2-digit', day: '2-digit' });
  calendars.set(timeZone, calendar);
  const { weekday, year, month, day } = Object.fromEntries(
    calendar.formatToParts(at).map(({ type, value }) => [type, value]),
  );
  latestDay = { key, day: `${weekday} ${year}-${month}-${day}${timeZone ? ` (${timeZone})` : ''}` };
  return latestDay.day;
}

/** The edict and the latest of what the emperor has added to it. */
export function emperorsWords({ conversation, edict }: Memorial): string {
  const later = conversation.slice(1).filter(({ from, kind }) => from === 'emperor' && kind !== 'answer');
  const words = [edict.text, ...later.slice(-LATER_WORDS).map(({ text }) => inEnglish(text))];
  const attached = edict.attachments?.length ? [`Attached: ${edict.attachments.join(', ')}`] : [];
  return [...words.map((text) => excerpt(text, LONG_EDICT)), ...attached].join('\n\n');
}

/**
 * What officials are told beside their task. What varies is a message in the journal, and the date in the instructions is
 * the day on which the assignment opened: no later request then differs from an earlier one in what they share.
 */
export function installBriefing(court: Court, workspaces: Workspaces): void {
  const { kernel } = court;

  const glances = new Glances();
  const moment = new Map<string, unknown>();
  const gitStates = new Map<Memorial, Promise<string>>();

  /** Assignments that open in one pass of the kernel share each look at their workspace: nothing runs between them. */
  function shared<Seen>(what: string, workspace: string, look: () => Seen): Seen {
    const key = `${what} ${workspace}`;
    if (moment.size === 0) queueMicrotask(() => moment.clear());
    if (!moment.has(key)) moment.set(key, look());
    return moment.get(key) as Seen;
  }

  function sharedGitState(memorial: Memorial): Promise<string> {
    const state =
      gitStates.get(memorial) ??
      gitState(workspaces, memorial)
        .catch(() => '')
        .finally(() => gitStates.delete(memorial));
    gitStates.set(memorial, state);
    return state;
  }

  /** Undefined for a workspace that is gone. */
  function machineOf(workspace: string): string | undefined {
    return orNothing(
      () =>
        `The system is ${SYSTEMS[process.platform] ?? process.platform}. ${COMMAND_RULES[workspaces.mode(workspace).mode]}`,
    );
  }

  function tellNewDay(place: Place): void {
    const { timeZone } = place.memorial.edict;
    const today = dayOf(Date.now(), timeZone);
    if (today !== dayOf(place.assignment.openedAt, timeZone) && !wasTold(place.assignment, today))
      kernel.deliver(place, 'context', `It is now ${today}.`, { key: today });
  }

  /** Only git has to be waited for. */
  function brief(place: Place, tools: string[]): Promise<void> | undefined {
    const { memorial, assignment } = place;
    const { workspace } = memorial.edict;
    const looks = tools.some((tool) => hasTrait(tool, 'reads'));
    const runs = tools.some((tool) => hasTrait(tool, 'executes'));
    const request =
      assignment.call &&
      `Your task is a part of this request of the user's. Do only your part.\n${emperorsWords(memorial)}`;
    const machine = runs ? shared('machine', workspace, () => machineOf(workspace)) : undefined;
    const glance = looks ? shared('files', workspace, () => glances.at(boundsOf(court, memorial))) : {};
    const redact = shared('keys', workspace, () => redactorOf(court, memorial));
    function tell(git?: string): undefined {
      const text = [request, machine, glance.files, git, glance.conventions].filter(Boolean).join('\n\n');
      const inert = redact(text).replace(/<(?=\s*\/?\s*briefing)/gi, '‹');
      if (text) kernel.deliver(place, 'context', `<briefing>\n${inert}\n</briefing>`, { key: BRIEFING });
    }
    return machine && glance.inRepository ? sharedGitState(memorial).then(tell) : tell();
  }

  kernel.use({
    name: 'briefing',
    role: (role, { memorial, assignment }) => ({
      ...role,
      instructions: `${role.instructions}\nToday is ${dayOf(assignment.openedAt, memorial.edict.timeZone)}.`,
    }),
    observe({ type }) {
      if (type === 'file_changed' || type === 'folder_changed' || type === 'bulk_changed') glances.forget();
    },
    prepare(place) {
      const { assignment } = place;
      tellNewDay(place);
      const works = assignment.official !== 'chancellor' && assignment.purpose !== PURPOSES.review;
      if (!works || assignment.turn !== undefined || wasTold(assignment, BRIEFING)) return undefined;
      return brief(place, kernel.equipmentOf(place).role.tools);
    },
  });
}
