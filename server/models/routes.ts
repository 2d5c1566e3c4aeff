import { fact } from '../../shared/facts/index.ts';
import { variableNameSchema } from '../../shared/settings/providers.ts';
import type { ProviderView, SettingsFile, SettingsView } from '../../shared/setup.ts';
import type { Court } from '../court.ts';
import { CourtError, parseInput } from '../errors.ts';
import { seemsSecret } from '../settings/secrets.ts';
import { namedVariables, type SettingsStore } from '../settings/store.ts';
import { checkNewModels } from './named.ts';
import { providerSettingsOf } from './provider.ts';
import { installModelSetup } from './setup.ts';

function viewOf({ settings, models }: Pick<Court, 'settings' | 'models'>): SettingsView {
  const { current, keys, problem } = settings;
  const providers = models.providerNames().map((name): ProviderView => {
    const { kind, file, apiKeyEnv, reasoningEffort, maxOutputTokens, prices } = models.provider(name);
    const { baseUrl } = providerSettingsOf(name, current.providers);
    const keySource = apiKeyEnv ? keys.sourceOf(apiKeyEnv) : undefined;
    const saved = Object.hasOwn(current.providers, name);
    return { name, kind, baseUrl, file, apiKeyEnv, keySource, saved, reasoningEffort, maxOutputTokens, prices };
  });
  const withKeys = providers.flatMap(({ apiKeyEnv, keySource }) => (apiKeyEnv && keySource ? [apiKeyEnv] : []));
  return {
    model: models.defaultName() ?? null,
    problem,
    providers,
    officialModels: Object.fromEntries(
      Object.entries(current.officials).flatMap(([id, { model }]) => (model ? [[id, model]] : [])),
    ),
    embeddings: current.embeddings,
    budget: current.budget,
    keys: [...new Set([...withKeys, ...namedVariables(current)])].map((name) => ({
      name,
      source: keys.sourceOf(name),
    })),
  };
}

function fileOf(settings: SettingsStore): SettingsFile {
  const text = settings.text();
  const secret = seemsSecret(text) || settings.keys.redact(text) !== text;
  return { path: settings.file, text: secret ? null : text };
}

/** The settings page's routes and the notice `settings`. */
export function installSettings(court: Court): void {
  const { api, settings } = court;
  const publish = (): void => court.notify('settings', viewOf(court));
  publish();
  court.onClose(settings.onChange(publish));
  installModelSetup(court);

  api.handle('getSettings', () => viewOf(court));
  api.handle('changeSettings', ({ body }) => {
    settings.edit(body.edits, checkNewModels);
    return viewOf(court);
  });
  api.handle('getSettingsFile', () => fileOf(settings));
  api.handle('replaceSettingsFile', ({ body }) => {
    if (body.base !== settings.text()) {
      throw new CourtError('conflict', fact('settingsChanged'));
    }
    settings.replace(body.text);
    return fileOf(settings);
  });
  api.handle('setKey', ({ params, body }) => {
    settings.setKey(parseInput(variableNameSchema, params.name), body.value);
    return viewOf(court);
  });
}
