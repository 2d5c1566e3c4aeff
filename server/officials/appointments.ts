import { z } from 'zod';
import { coded, fact } from '../../shared/facts/index.ts';
import type { OfficialSettings, OfficialsView } from '../../shared/officials.ts';
import { CLERK, isOffice, OFFICES } from '../../shared/officials.ts';
import { officialIdSchema } from '../../shared/settings/index.ts';
import type { Court } from '../court.ts';
import { CourtError, parseInput } from '../errors.ts';
import { checkModel } from '../models/named.ts';
import { entryOf } from '../settings/entries.ts';
import { APPOINTEE, CHARTERS } from './charters.ts';

const APPOINT = 'appoint_official';
/** These speak in a conversation under ids of their own. */
const RESERVED = [CLERK, 'emperor', 'kernel', 'constructor'];

const idSchema = officialIdSchema.refine((id) => !RESERVED.includes(id), coded('idReserved'));

const GRANTABLE = new Set(Object.values(CHARTERS).flatMap(({ tools }) => tools));

function addAppointmentTool({ kernel, settings }: Court): void {
  kernel.addTool({
    name: APPOINT,
    description: 'Propose a new permanent official, if asked.',
    schema: z.object({ id: idSchema, work: z.string().min(1).max(200), instructions: z.string().max(20_000) }),
    parameters: {
      type: 'object',
      properties: { id: { type: 'string' }, work: { type: 'string' }, instructions: { type: 'string' } },
      required: ['id', 'work', 'instructions'],
    },
    risk: 'high',
    changing: true,
    assess({ id, work, instructions }) {
      if (isOffice(id) || Object.hasOwn(settings.current.officials, id)) throw new Error(`The id "${id}" is taken.`);
      const text = `${id}: ${work}\n\n${instructions}\n\nTools: ${APPOINTEE.tools.join(', ')}`;
      return { risk: 'high', preview: { kind: 'text', text } };
    },
    run({ id, ...official }) {
      settings.edit([{ path: ['officials', id], value: official }]);
      return `Appointed. You can now delegate to "${id}".`;
    },
  });
  kernel.use({
    name: 'appointments',
    // A hat that the chancellor wears has its own list of tools.
    role: (role, { assignment }) =>
      assignment.official === 'chancellor' &&
      !assignment.purpose &&
      role.tools.some((tool) => tool === 'delegate' || tool === 'hand_over')
        ? { ...role, tools: [...role.tools, APPOINT] }
        : role,
    // No rule may stand in for the emperor here: the instructions outlive the edict.
    screen: ({ call }) => (call.name === APPOINT ? { action: 'ask', reason: fact('officialStays') } : undefined),
  });
}

function viewOf({ kernel, settings }: Court): OfficialsView {
  const { officials } = settings.current;
  return {
    officials: [...new Set([...OFFICES, ...Object.keys(officials)])].map((id) => ({
      id,
      settings: officials[id] ?? {},
      defaults: isOffice(id) ? CHARTERS[id] : APPOINTEE,
    })),
    tools: [...GRANTABLE].flatMap((name) => kernel.toolNamed(name) ?? []).map(({ name, risk }) => ({ name, risk })),
    appointee: APPOINTEE,
  };
}

export function installOfficials(court: Court): void {
  const { api, settings } = court;
  addAppointmentTool(court);

  function write(id: string, official: OfficialSettings): { id: string } {
    if (id === 'chancellor' && official.dismissed) {
      throw new CourtError('conflict', fact('chancellorStays'));
    }
    if (official.model && official.model !== settings.current.officials[id]?.model)
      checkModel(settings.current, official.model);
    const plain = isOffice(id) && Object.keys(official).length === 0;
    settings.edit([{ path: ['officials', id], value: plain ? undefined : official }]);
    return { id };
  }

  api.handle('listOfficials', () => viewOf(court));
  api.handle('saveOfficial', ({ params, body }) => write(parseInput(idSchema, params.id), body));
  api.handle('dismissOfficial', ({ params }) => {
    const id = params.id;
    const { officials } = settings.current;
    const official = isOffice(id) ? officials[id] : entryOf(officials, id, 'official');
    if (isOffice(id) || !official?.dismissed) return write(id, { ...official, dismissed: true });
    settings.edit([{ path: ['officials', id] }]);
    return { id };
  });
}
