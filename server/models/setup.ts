import type { Parsed } from '../../shared/routes/index.ts';
import type { ProviderSettings } from '../../shared/settings/providers.ts';
import { type DownloadState, EMBEDDED_MODEL_IDS, type EmbeddedModelId } from '../../shared/setup.ts';
import { isVendor, splitModelName } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { ModelError } from '../kernel/ports.ts';
import { cleanKey, variablePart } from '../settings/keys.ts';
import type { SettingsStore } from '../settings/store.ts';
import { Download, hubOf } from './embedded/download.ts';
import { HUB_MODELS, modelFileOf, modelsFolder } from './embedded/files.ts';
import { tariffOf } from './prices.ts';
import { listModels, probe } from './probe.ts';
import { type Provider, resolveProvider } from './provider.ts';

type Candidate = Parsed<'listModels', 'body'>;

const addressOf = ({ baseUrl }: ProviderSettings): URL | undefined => (baseUrl ? new URL(baseUrl) : undefined);

/** Prices and limits stay while a provider is on the same host. Its key does not follow it to another port. */
function keptOf(before: ProviderSettings | undefined, now: ProviderSettings): ProviderSettings | undefined {
  if (before?.kind !== now.kind || addressOf(before)?.hostname !== addressOf(now)?.hostname) return undefined;
  return addressOf(before)?.origin === addressOf(now)?.origin ? before : { ...before, apiKeyEnv: undefined };
}

/** What court.yaml would say. */
function settingsFor({ name, provider, key }: Candidate, store: SettingsStore): ProviderSettings {
  const { providers } = store.current;
  const kept = keptOf(Object.hasOwn(providers, name) ? providers[name] : undefined, provider);
  const merged = { ...kept, file: undefined, ...provider };
  // A vendor's usual variable is for the provider of that name: a relay of the same kind must not overwrite it.
  if (key && !(isVendor(name) && name === merged.kind)) merged.apiKeyEnv ??= `VERMILION_${variablePart(name)}_KEY`;
  return merged;
}

function providerFor(candidate: Candidate, store: SettingsStore): Provider {
  const provider = resolveProvider(candidate.name, settingsFor(candidate, store), store.keys);
  return candidate.key ? { ...provider, key: cleanKey(candidate.key) } : provider;
}

/** What a provider refuses is the user's to put right, so it is told as bad input. */
async function explained<Result>(attempt: () => Promise<Result>): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    throw error instanceof ModelError ? new CourtError('bad_input', error.sentence) : error;
  }
}

/** The routes with which the page finds, tests and chooses a model. */
export function installModelSetup(
  court: Pick<Court, 'api' | 'settings' | 'models' | 'home' | 'notify' | 'onClose'>,
): void {
  const { api, settings, models } = court;
  const downloads = Object.fromEntries(
    EMBEDDED_MODEL_IDS.map((id) => {
      const tell = (state: DownloadState): void => court.notify(`download ${id}`, state);
      const download = new Download(HUB_MODELS[id], modelsFolder(court.home), tell);
      tell(download.state);
      court.onClose(() => download.pause());
      return [id, download];
    }),
  ) as Record<EmbeddedModelId, Download>;
  models.runtime.listeners.add((state) => court.notify('engine', state));

  api.handle('listModels', ({ body }) => explained(() => listModels(providerFor(body, settings))));

  api.handle('listUnpricedModels', async () => {
    const unpriced: string[] = [];
    for (const name of models.namesInUse()) {
      const { provider, id } = splitModelName(name);
      if (!models.providerNames().includes(provider)) continue;
      const tariff = await tariffOf(models.provider(provider), id);
      if (tariff.cost({ input: 1, output: 1 }) === null) unpriced.push(name);
    }
    return unpriced;
  });

  api.handle('connectModel', ({ body, response }) =>
    explained(async () => {
      // A test that the user has cancelled must not go on to change the court's model.
      const hungUp = new AbortController();
      response.once('close', () => hungUp.abort());
      const provider = providerFor(body, settings);
      if (provider.kind === 'embedded') {
        // Before the probe, whose time limit is for the model alone.
        await modelFileOf(court.home, provider, body.model);
        await models.runtime.fetch();
      }
      const result = await probe(models.modelOf(provider, body.model), hungUp.signal);
      const model = `${body.name}/${body.model}`;
      settings.edit([
        { path: ['providers', body.name], value: settingsFor(body, settings) },
        { path: ['model'], value: model },
      ]);
      if (body.key && provider.apiKeyEnv) settings.setKey(provider.apiKeyEnv, body.key);
      return { model, ...result };
    }),
  );

  api.handle('startDownload', ({ query }) => {
    const download = downloads[query.model];
    download
      .start(hubOf(settings.keys))
      .then(() => (download.state.status === 'ready' ? models.runtime.fetch() : undefined))
      // The notice has told of it.
      .catch(() => undefined);
    return download.state;
  });

  api.handle('pauseDownload', async ({ query }) => {
    const download = downloads[query.model];
    await download.pause();
    return download.state;
  });
}
