import type { CourtEvent } from '../../shared/events/index.ts';
import type { Court } from '../court.ts';
import { hubOf } from '../models/embedded/download.ts';
import { modelsFolder } from '../models/embedded/files.ts';
import { correctionHooks } from './corrections.ts';
import { type Embedder, providerEmbedder } from './embedder.ts';
import { EmbeddedModels } from './encoder/embedded.ts';
import { Folders } from './folders.ts';
import { PROJECTED_EVENTS } from './follower.ts';
import { addForgettingRoutes } from './forgetting.ts';
import { addKnowledgeRoutes } from './knowledge.ts';
import { noteQuotes } from './quotes.ts';
import { recallHooks } from './recall.ts';
import { Remembering } from './remembering.ts';
import { addMemoryRoutes } from './routes.ts';
import { Summaries } from './summaries.ts';
import { saveMemory, searchMemory } from './tools.ts';
import { Vault } from './vault.ts';

function embedderFor({ settings, models, home }: Court, vault: Vault): Embedder | undefined {
  const { embeddings } = settings.current;
  if (embeddings === 'none') return undefined;
  if (embeddings !== 'embedded') return providerEmbedder(embeddings, models);
  return new EmbeddedModels(
    modelsFolder(home),
    () => hubOf(settings.keys),
    () => vault.publish(),
  );
}

export function installVault(court: Court): Vault {
  const { kernel, settings } = court;
  const vault = new Vault(court);
  const summaries = new Summaries(court, vault);
  const remembering = new Remembering(court, vault);
  const folders = new Folders(court, vault);
  let chosen = settings.current.embeddings;
  const first = embedderFor(court, vault);
  vault.useEmbedder(first);

  const report = (error: unknown): void => kernel.reportHandlerError('vault', error, null);
  let due = false;
  /** One refresh serves all the events of a commit. */
  function refreshSoon(): void {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      vault.refresh().catch(report);
    });
  }

  function hear(event: CourtEvent): Promise<unknown> | undefined {
    if ((PROJECTED_EVENTS as readonly string[]).includes(event.type)) refreshSoon();
    // At once, so that no search comes between the memorial's end and that of its memories.
    if (event.type === 'events_erased' && event.payload.edictId && !vault.empty) return vault.sweep();
    if (event.type === 'history_inherited') noteQuotes(kernel, event);
    if (event.type === 'changes_undone' && event.payload.whole && !vault.empty)
      return remembering.takeBack(event.edictId as string);
    if (event.type === 'changes_redone' && event.payload.whole)
      return remembering.saveAgain(kernel.require(event.edictId as string));
    if (event.type === 'official_slept' && court.resident) return summaries.write(event.payload.official, event.at);
    return undefined;
  }

  kernel.addTool(searchMemory(kernel, vault));
  kernel.addTool(saveMemory(kernel, remembering));
  kernel.use({ ...recallHooks(court, vault), ...correctionHooks(court, vault) });
  kernel.subscribe('vault', hear);
  addMemoryRoutes(court, vault);
  addKnowledgeRoutes(court, vault);
  addForgettingRoutes(court, vault, folders);

  settings.onChange(() => {
    if (settings.current.embeddings === chosen) return;
    chosen = settings.current.embeddings;
    vault.useEmbedder(embedderFor(court, vault));
    refreshSoon();
  });
  court.onStart(() => {
    vault.recover().catch(report);
    if (!vault.empty) vault.fileByProject().catch(report);
    refreshSoon();
    if (!court.resident) return;
    first?.warmUp?.();
    folders.look();
    for (const [official, { state, since }] of Object.entries(kernel.session.resting)) {
      if (state === 'SLEEPING') summaries.write(official, since).catch(report);
    }
  });
  court.onClose(() => {
    summaries.close();
    folders.close();
    return vault.close();
  });
  return vault;
}
