import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Memory } from '../../shared/events/vault.ts';
import { type Court, requireOfficial } from '../court.ts';
import { projectPath } from '../home.ts';
import { followOn } from './search/order.ts';
import type { Vault } from './vault.ts';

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

/** Leaves out the passages of each document that the vault holds in a version of its own. */
async function withoutOtherVersions(vault: Vault, memories: Memory[]): Promise<Memory[]> {
  const index = await vault.index();
  const exported = new Set(memories.map(({ id }) => id));
  const differs = new Map<string, boolean>();
  const wanted: Memory[] = [];
  for (const memory of memories) {
    const { source, official } = memory;
    const key = JSON.stringify([source, official]);
    if (source !== undefined && !differs.has(key))
      differs.set(
        key,
        (await index.idsOfFile(source, official)).some((id) => !exported.has(id)),
      );
    if (!differs.get(key)) wanted.push(memory);
  }
  return wanted;
}

export function addMemoryRoutes(court: Court, vault: Vault): void {
  const { api } = court;
  const absolute = (workspace: string): string => projectPath(workspace, court.workspace);

  api.handle('addMemories', async ({ body, query }) => {
    for (const official of new Set(body.map((item) => item.official))) requireOfficial(court, official);
    const batch = followOn(body.flatMap(({ text, source }) => (source === undefined ? text : [])))
      ? randomBytes(6).toString('hex')
      : undefined;
    const ids = await vault.save(
      body.map(({ text, source, category = source ? 'knowledge' : 'project', workspace, always, ...rest }) => ({
        ...rest,
        text,
        category,
        source,
        author: 'emperor',
        workspace: workspace && absolute(workspace),
        always: always || undefined,
        batch: source === undefined ? batch : undefined,
      })),
    );
    // One that the vault held already may only now be made a standing order.
    for (const { memory } of await (await vault.index()).read(ids.filter((_, i) => body[i]?.always))) {
      if (!memory.always) await vault.update(memory.id, { always: true, proposed: undefined });
    }
    if (query.wait) await vault.embedded(ids.length);
    return ids.map((id) => ({ id }));
  });

  api.handle(
    'searchMemories',
    async ({ query: { q, category, official, limit, before, mode, typing, passages, edict, workspace, general } }) => {
      const owners = [...(workspace ? [absolute(workspace)] : []), ...(general ? [null] : [])];
      const workspaces = owners.length > 0 ? owners : undefined;
      const filter = { categories: category && [category], official, passages, workspaces };
      if (q.trim() !== '') return vault.search(q, { ...filter, limit, mode, typing });
      return (await vault.index()).list({ filter, limit: limit ?? LISTED, before, edict });
    },
  );

  api.handle('getMemory', ({ params }) => vault.get(params.id));

  api.handle('changeMemory', async ({ params, body, query }) => {
    requireOfficial(court, body.official);
    const changed = await vault.update(params.id, (memory) => ({
      ...body,
      ...(body.workspace && { workspace: absolute(body.workspace) }),
      ...(memory.edictIds && { everywhere: !{ ...memory, ...body }.workspace || undefined }),
      ...('always' in body && { proposed: undefined }),
    }));
    if (query.wait) await vault.embedded(1);
    return changed;
  });

  api.handle('dropMemory', ({ params }) => vault.update(params.id, { retired: true, supersedes: undefined }));

  api.handle('restoreMemory', ({ params }) => vault.restore(params.id));

  api.handle('getVault', () => vault.index().then(() => vault.status));

  api.handle('exportVault', async ({ response }) => {
    response.attachment('vermilion-vault.json');
    await pipeline(Readable.from(exported(vault)), response);
  });

  api.handle('importVault', async ({ body: { memories } }) => {
    await vault.index();
    const before = vault.status.count;
    // Without this, a memory whose memorial has been erased since would be erased again at once.
    const named = new Set(memories.flatMap(({ edictIds = [] }) => edictIds));
    const known = new Set([...named].filter((id) => court.kernel.memorial(id)));
    await vault.save(
      (await withoutOtherVersions(vault, memories)).map((memory) => ({
        ...memory,
        edictIds: memory.edictIds?.filter((id) => known.has(id)),
      })),
    );
    await vault.fileByProject();
    const added = vault.status.count - before;
    return { added, skipped: memories.length - added };
  });
}
