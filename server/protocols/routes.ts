import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Checked, ProtocolEntry } from '../../shared/protocol/wire.ts';
import { rosterOf } from '../court/officials.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { writePrivate } from '../settings/files.ts';
import { emit } from './emit.ts';
import { describeFinding } from './load/findings.ts';
import { loadProtocol, type Setting } from './load/index.ts';
import { jsonSchema, topicSchema } from './load/schema.ts';
import { ownFolder, PROTOCOL_ID, readProtocolFile, type Shelved, shelvedIn } from './load/shelf.ts';
import { MAX_PAYLOAD_LENGTH, payloadSchema } from './run/propose.ts';

export function settingOf({ home, workspace, settings }: Court): Setting {
  return { home, workspace, anywhere: false, officials: rosterOf(settings.current).map(({ id }) => id) };
}

/** Throws `bad_input` with the line and cause of each error. */
export function requireSound({ protocol, findings }: Checked): NonNullable<Checked['protocol']> {
  if (protocol) return protocol;
  const errors = findings.filter(({ severity }) => severity === 'error');
  throw new CourtError('bad_input', errors.map(describeFinding).join('\n'));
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
    if (!PROTOCOL_ID.test(id))
      throw new CourtError('bad_input', 'The name of a protocol is up to 64 letters, digits, - and _.');
    const entry = shelved(id);
    return entry?.origin === 'own' ? entry.file : join(ownFolder(home), `${id}.yml`);
  }

  api.route({
    id: 'listProtocols',
    method: 'get',
    path: '/api/protocols',
    summary: 'The protocols that have a name',
    answer: ['ProtocolEntry'],
    handle: () => listProtocols(settingOf(court)),
  });
  api.route({
    id: 'getProtocolSchema',
    method: 'get',
    path: '/api/protocol-schema',
    summary: 'The JSON Schema of a protocol file',
    answer: 'Document',
    handle: jsonSchema,
  });
  api.route({
    id: 'checkProtocol',
    method: 'post',
    path: '/api/protocols/check',
    summary: "Check a protocol's text, as if it were saved under `id`",
    body: z.object({ text: z.string(), id: z.string().default('protocol') }),
    answer: 'CheckedProtocol',
    handle: ({ body }) => loadProtocol(settingOf(court), [{ file: ownFile(body.id), text: body.text }]),
  });
  api.route({
    id: 'getProtocol',
    method: 'get',
    path: '/api/protocols/:id',
    summary: "A protocol's text",
    answer: 'ProtocolText',
    handle({ param }) {
      const entry = shelved(param('id'));
      if (!entry) throw new CourtError('not_found', `There is no protocol ${param('id')}.`);
      return { id: entry.id, origin: entry.origin, text: readProtocolFile(entry.file) };
    },
  });
  api.route({
    id: 'saveProtocol',
    method: 'put',
    path: '/api/protocols/:id',
    summary: 'Save a protocol that has no errors. With `was` (null: nothing), only over that text of your own',
    body: z.object({ text: z.string(), was: z.string().nullish() }),
    answer: 'CheckedProtocol',
    handle({ param, body: { text, was } }) {
      const file = ownFile(param('id'));
      const present = shelved(param('id'))?.origin === 'own' ? readProtocolFile(file) : null;
      if (was !== undefined && was !== present) {
        const cause = was === null ? 'exists already' : 'has been changed elsewhere since you opened it';
        throw new CourtError('conflict', `The protocol ${param('id')} ${cause}. Save under another name.`);
      }
      const checked = loadProtocol(settingOf(court), [{ file, text }]);
      requireSound(checked);
      writePrivate(file, text);
      return checked;
    },
  });
  api.route({
    id: 'deleteProtocol',
    method: 'delete',
    path: '/api/protocols/:id',
    summary: 'Delete a protocol of your own',
    answer: 'Done',
    handle({ param }) {
      const entry = shelved(param('id'));
      if (entry?.origin !== 'own')
        throw new CourtError('not_found', `You have no protocol of your own named ${param('id')}.`);
      rmSync(entry.file);
    },
  });
  api.route({
    id: 'publishTopic',
    method: 'post',
    path: '/api/topics',
    summary: 'Publish a topic to a running protocol. `edict` may be left out when only one runs',
    body: z.object({
      topic: topicSchema,
      payload: payloadSchema.pipe(z.string().max(MAX_PAYLOAD_LENGTH)).optional(),
      edict: z.string().optional(),
    }),
    answer: 'Emitted',
    handle: ({ body }) => emit(kernel, body.edict, body.topic, body.payload ?? ''),
  });
}
