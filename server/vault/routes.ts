import { existsSync, realpathSync } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type Court, requireOfficial } from '../court.ts';
import { typedPath } from '../typed-path.ts';
import { addQuerySchema, addSchema, changeSchema, exportSchema, searchQuerySchema } from './schemas.ts';
import { soundsStanding } from './standing.ts';
import type { Vault } from './vault.ts';

const MAX_IMPORT_BYTES = 64 * 2 ** 20;
const MAX_ADD_BYTES = 32 * 2 ** 20;
const EXPORT_PAGE = 500;
const LISTED = 50;

async function* exported(vault: Vault): AsyncGenerator<string> {
  yield '{"format":"vermilion-vault","version":1,"memories":[';
  for (let after = 0; ; ) {
    const page = await (await vault.index()).page(after, EXPORT_PAGE);
    if (page.length === 0) break;
    yield `${after === 0 ? '' : ','}\n${page.map(({ memory }) => JSON.stringify(memory)).join(',\n')}`;
    after = page.at(-1)?.key ?? after;
  }
  yield '\n]}\n';
}

export function addMemoryRoutes(court: Court, vault: Vault): void {
  const { api } = court;

  /** As an edict's workspace is recorded, with links followed. The folder may be gone, or yet to be made. */
  function absolute(workspace: string): string {
    const path = typedPath(court.workspace, workspace);
    return existsSync(path) ? realpathSync(path) : path;
  }

  api.route({
    id: 'addMemories',
    method: 'post',
    path: '/api/memories',
    summary: 'Save memories. Items with one source are consecutive passages of it',
    body: addSchema,
    query: addQuerySchema,
    maxBytes: MAX_ADD_BYTES,
    answer: ['Identified'],
    status: 201,
    async handle({ body, query }) {
      for (const official of new Set(body.map((item) => item.official))) requireOfficial(court, official);
      const ids = await vault.save(
        body.map(({ text, source, category = source ? 'knowledge' : 'project', workspace, always, ...rest }) => ({
          ...rest,
          text,
          category,
          source,
          author: 'emperor',
          workspace: workspace && absolute(workspace),
          always: (always ?? (!source && soundsStanding({ text, category }))) || undefined,
        })),
      );
      if (query.wait) await vault.embedded(ids.length);
      return ids.map((id) => ({ id }));
    },
  });

  api.route({
    id: 'searchMemories',
    method: 'get',
    path: '/api/memories',
    summary: 'Search memories, best first; without q, list them, newest first',
    query: searchQuerySchema,
    answer: ['Hit'],
    async handle({ query: { q, category, official, limit, before, mode, typing } }) {
      const filter = { categories: category && [category], official };
      if (q.trim() !== '') return vault.search(q, { ...filter, limit, mode, typing });
      return (await vault.index()).list({ filter, limit: limit ?? LISTED, before });
    },
  });

  api.route({
    id: 'getMemory',
    method: 'get',
    path: '/api/memories/:id',
    summary: 'Read one memory',
    answer: 'Memory',
    handle: ({ param }) => vault.get(param('id')),
  });

  api.route({
    id: 'changeMemory',
    method: 'patch',
    path: '/api/memories/:id',
    summary: 'Change a memory',
    body: changeSchema,
    query: addQuerySchema,
    answer: 'Memory',
    async handle({ param, body, query }) {
      requireOfficial(court, body.official);
      const changed = await vault.update(
        param('id'),
        body.workspace ? { ...body, workspace: absolute(body.workspace) } : body,
      );
      if (query.wait) await vault.embedded(1);
      return changed;
    },
  });

  api.route({
    id: 'deleteMemory',
    method: 'delete',
    path: '/api/memories/:id',
    summary: 'Erase a memory, what it superseded, and its text in memorials',
    answer: 'Deleted',
    handle: async ({ param }) => ({ deleted: await vault.forget([(await vault.get(param('id'))).id]) }),
  });

  api.route({
    id: 'getVault',
    method: 'get',
    path: '/api/vault',
    summary: 'How many memories there are, and the state of the embedding model',
    answer: 'VaultStatus',
    handle: () => vault.index().then(() => vault.status),
  });

  api.route({
    id: 'exportVault',
    method: 'get',
    path: '/api/vault/export',
    summary: 'Every memory, as a file to import',
    answer: { 'application/json': 'VaultFile' },
    async handle({ response }) {
      response.attachment('vermilion-vault.json');
      await pipeline(Readable.from(exported(vault)), response);
    },
  });

  api.route({
    id: 'importVault',
    method: 'post',
    path: '/api/vault/import',
    summary: 'Add the memories of an export that the vault does not hold yet',
    body: exportSchema,
    maxBytes: MAX_IMPORT_BYTES,
    answer: 'Imported',
    async handle({ body: { memories } }) {
      await vault.index();
      const before = vault.status.count;
      // Without this, a memory whose memorial has been erased since would be erased again at once.
      const named = new Set(memories.flatMap(({ edictIds = [] }) => edictIds));
      const known = new Set([...named].filter((id) => court.kernel.memorial(id)));
      await vault.save(
        memories.map((memory) => ({ ...memory, edictIds: memory.edictIds?.filter((id) => known.has(id)) })),
      );
      const added = vault.status.count - before;
      return { added, skipped: memories.length - added };
    },
  });
}
