import { z } from 'zod';
import { type ProviderSettings, providerNameSchema, providerSchema } from '../../shared/settings/providers.ts';
import { isVendor } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { ModelError } from '../kernel/ports.ts';
import { cleanKey, variablePart } from '../settings/keys.ts';
import type { SettingsStore } from '../settings/store.ts';
import { Download, hubOf } from './embedded/download.ts';
import { DEFAULT_MODEL, modelsFolder } from './embedded/files.ts';
import { listModels, probe } from './probe.ts';
import { type Provider, resolveProvider } from './provider.ts';

const candidateSchema = z.strictObject({
  name: providerNameSchema,
  provider: providerSchema,
  key: z.string().max(8192).optional(),
});
const choiceSchema = candidateSchema.extend({ model: z.string().trim().min(1).max(300) });
type Candidate = z.infer<typeof candidateSchema>;

const originOf = ({ baseUrl }: ProviderSettings): string | undefined => baseUrl && new URL(baseUrl).origin;

/** What court.yaml would say. A provider's other settings stay, unless it moves: its key must not follow it. */
function settingsFor({ name, provider, key }: Candidate, store: SettingsStore): ProviderSettings {
  const { providers } = store.current;
  const before = Object.hasOwn(providers, name) ? providers[name] : undefined;
  const kept = before?.kind === provider.kind && originOf(before) === originOf(provider) ? before : undefined;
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
    throw error instanceof ModelError ? new CourtError('bad_input', error.message) : error;
  }
}

/** The routes with which the page finds, tests and chooses a model. */
export function installModelSetup(
  court: Pick<Court, 'api' | 'settings' | 'models' | 'home' | 'notify' | 'onClose'>,
): void {
  const { api, settings, models } = court;
  const download = new Download(DEFAULT_MODEL, modelsFolder(court.home), (state) => court.notify('download', state));
  court.notify('download', download.state);
  court.onClose(() => download.pause());

  api.route({
    id: 'listModels',
    method: 'post',
    path: '/api/models/list',
    summary: 'List the models of a provider, which need not be saved yet',
    body: candidateSchema,
    answer: ['ModelId'],
    handle: ({ body }) => explained(() => listModels(providerFor(body, settings))),
  });

  api.route({
    id: 'connectModel',
    method: 'post',
    path: '/api/models/connect',
    summary: "Test a model with one short call and, if it answers, save it with its key as the court's model",
    body: choiceSchema,
    answer: 'Connection',
    handle: ({ body }) =>
      explained(async () => {
        const provider = providerFor(body, settings);
        const result = await probe(models.modelOf(provider, body.model));
        const model = `${body.name}/${body.model}`;
        settings.edit([
          { path: ['providers', body.name], value: settingsFor(body, settings) },
          { path: ['model'], value: model },
        ]);
        if (body.key && provider.apiKeyEnv) settings.setKey(provider.apiKeyEnv, body.key);
        return { model, ...result };
      }),
  });

  api.route({
    id: 'startDownload',
    method: 'post',
    path: '/api/models/download',
    summary: 'Start or resume the download of the embedded model',
    answer: 'DownloadState',
    status: 202,
    handle: () => {
      void download.start(hubOf(settings.keys));
      return download.state;
    },
  });

  api.route({
    id: 'pauseDownload',
    method: 'delete',
    path: '/api/models/download',
    summary: 'Pause the download, keeping what has arrived',
    answer: 'DownloadState',
    handle: async () => {
      await download.pause();
      return download.state;
    },
  });
}
