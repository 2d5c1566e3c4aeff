import { z } from 'zod';
import { variableNameSchema } from '../../shared/settings/providers.ts';
import type { ProviderView, SettingsFile, SettingsView } from '../../shared/setup.ts';
import { VENDOR_NAMES } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import { CourtError, parseInput } from '../errors.ts';
import { installModelSetup } from '../models/setup.ts';
import { smallModelHooks } from '../models/small.ts';
import { MAX_SETTINGS_CHARS } from './parse.ts';
import { namedVariables, type SettingsStore } from './store.ts';

/** A field such as `apiKey:` or `GITHUB_TOKEN:` with a value typed in, or text in the shape of a vendor's key. */
const SECRET_IN_FILE =
  /(key|token|secret|password|authorization)["']?: *["']?(?!\$)[^\s"'#,}]|\b(sk-|AIza)[\w-]{16}|:\/\/[^\s/]{1,200}@/i;

const editsSchema = z.strictObject({
  edits: z
    .array(
      z.strictObject({
        path: z
          .array(z.union([z.string(), z.int().min(0).max(1000)]))
          .min(1)
          .max(8),
        value: z.unknown().optional(),
      }),
    )
    .max(100),
});
const fileSchema = z.strictObject({
  text: z.string().max(MAX_SETTINGS_CHARS),
  /** The text that the page began with. */
  base: z.string(),
});

function viewOf({ settings, models }: Pick<Court, 'settings' | 'models'>): SettingsView {
  const { current, keys, problem } = settings;
  const providers = [...new Set([...Object.keys(current.providers), ...VENDOR_NAMES])].map((name): ProviderView => {
    const { kind, file, apiKeyEnv } = models.provider(name);
    const baseUrl = current.providers[name]?.baseUrl;
    return { name, kind, baseUrl, file, apiKeyEnv, keySource: apiKeyEnv ? keys.sourceOf(apiKeyEnv) : undefined };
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
  const secret = SECRET_IN_FILE.test(text) || settings.keys.redact(text) !== text;
  return { path: settings.file, text: secret ? null : text };
}

/** The settings page's routes and the notice `settings`. */
export function installSettings(court: Court): void {
  const { api, settings } = court;
  const publish = (): void => court.notify('settings', viewOf(court));
  publish();
  court.onClose(settings.onChange(publish));
  installModelSetup(court);
  court.kernel.use(smallModelHooks(court));

  api.route({
    id: 'getSettings',
    method: 'get',
    path: '/api/settings',
    summary: 'The settings in force',
    answer: 'SettingsView',
    handle: () => viewOf(court),
  });
  api.route({
    id: 'changeSettings',
    method: 'patch',
    path: '/api/settings',
    summary: 'Change entries of court.yaml, keeping its comments; an entry without a value is removed',
    body: editsSchema,
    maxBytes: MAX_SETTINGS_CHARS,
    answer: 'SettingsView',
    handle: ({ body }) => {
      settings.edit(body.edits);
      return viewOf(court);
    },
  });
  api.route({
    id: 'getSettingsFile',
    method: 'get',
    path: '/api/settings/file',
    summary: 'The text of court.yaml',
    answer: 'SettingsFile',
    handle: () => fileOf(settings),
  });
  api.route({
    id: 'replaceSettingsFile',
    method: 'put',
    path: '/api/settings/file',
    summary: 'Replace court.yaml, if the new text is valid and the file is still as it was read',
    body: fileSchema,
    answer: 'SettingsFile',
    handle: ({ body }) => {
      if (body.base !== settings.text()) {
        throw new CourtError(
          'conflict',
          'court.yaml has changed since you opened it. Copy your changes and reload it.',
        );
      }
      settings.replace(body.text);
      return fileOf(settings);
    },
  });
  api.route({
    id: 'setKey',
    method: 'put',
    path: '/api/keys/:name',
    summary: 'Save a key under a variable name, or forget it with null. No route returns a key',
    body: z.strictObject({ value: z.string().max(8192).nullable() }),
    answer: 'SettingsView',
    handle: ({ param, body }) => {
      settings.setKey(parseInput(variableNameSchema, param('name')), body.value);
      return viewOf(court);
    },
  });
}
