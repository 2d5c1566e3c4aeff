import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Edict } from '../../shared/events/core.ts';
import { fact, lines } from '../../shared/facts/index.ts';
import type { Checked, ProtocolEntry } from '../../shared/protocol/wire.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { rosterOf } from '../officials/charters.ts';
import { writePrivate } from '../settings/files.ts';
import { emit } from './emit.ts';
import { tellFinding } from './load/findings.ts';
import { loadProtocol, type Setting } from './load/index.ts';
import { jsonSchema } from './load/schema.ts';
import { ownFolder, PROTOCOL_ID, readProtocolFile, type Shelved, shelvedIn } from './load/shelf.ts';

const ERRORS_SHOWN = 20;

export function settingOf({ home, workspace, settings }: Court): Setting {
  return { home, workspace, anywhere: false, officials: rosterOf(settings.current).map(({ id }) => id) };
}

/** Throws `bad_input` with the line and cause of each error. */
export function requireSound({ protocol, findings }: Checked): NonNullable<Checked['protocol']> {
  if (protocol) return protocol;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const cause = lines(...errors.slice(0, ERRORS_SHOWN).map(tellFinding));
  throw new CourtError('bad_input', fact('protocolUnsound', { cause }));
}

/** Loads the protocol that an edict names, if it names one. */
export function protocolOf(court: Court, { protocol, workspace, channel, official }: Edict): Checked | undefined {
  if (!protocol?.length) return undefined;
  if (official) throw new CourtError('bad_input', fact('officialAndProtocol'));
  return loadProtocol({ ...settingOf(court), workspace, anywhere: channel === 'terminal' }, protocol);
}

export function listProtocols(setting: Setting): ProtocolEntry[] {
  return shelvedIn(setting.home)
    .filter((entry, index, all) => all.findIndex(({ id }) => id === entry.id) === index)
    .map(({ id, origin, file }) => {
      const { protocol, findings } = loadProtocol(setting, [{ file }]);
      const { name = id, description = '', hats = [] } = protocol ?? {};
      const error = findings.find(({ severity }) => severity === 'error')?.cause;
      return { id, origin, name, description, hats: hats.map((hat) => hat.name), error };
    });
}

export function addProtocolRoutes(court: Court): void {
  const { api, home, kernel } = court;
  const shelved = (id: string): Shelved | undefined => shelvedIn(home).find((entry) => entry.id === id);

  function ownFile(id: string): string {
    if (!PROTOCOL_ID.test(id)) throw new CourtError('bad_input', fact('badProtocolName'));
    const entry = shelved(id);
    return entry?.origin === 'own' ? entry.file : join(ownFolder(home), `${id}.yml`);
  }

  api.handle('listProtocols', () => listProtocols(settingOf(court)));
  api.handle('getProtocolSchema', jsonSchema);
  api.handle('checkProtocol', ({ body }) =>
    loadProtocol(settingOf(court), [{ file: ownFile(body.id), text: body.text }]),
  );
  api.handle('getProtocol', ({ params }) => {
    const entry = shelved(params.id);
    if (!entry) throw new CourtError('not_found', fact('noProtocol', { id: params.id }));
    return { id: entry.id, origin: entry.origin, text: readProtocolFile(entry.file) };
  });
  api.handle('saveProtocol', ({ params, body: { text, was } }) => {
    const file = ownFile(params.id);
    const present = shelved(params.id)?.origin === 'own' ? readProtocolFile(file) : null;
    if (was !== undefined && was !== present) {
      throw new CourtError('conflict', fact(was === null ? 'protocolExists' : 'protocolChanged', { id: params.id }));
    }
    const checked = loadProtocol(settingOf(court), [{ file, text }]);
    requireSound(checked);
    writePrivate(file, text);
    return checked;
  });
  api.handle('deleteProtocol', ({ params }) => {
    const entry = shelved(params.id);
    if (entry?.origin !== 'own') throw new CourtError('not_found', fact('noOwnProtocol', { id: params.id }));
    rmSync(entry.file);
  });
  api.handle('publishTopic', ({ body }) => emit(kernel, body.edict, body.topic, body.payload ?? ''));
}
