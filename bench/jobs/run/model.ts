import { defaultHome } from '../../../server/home.ts';
import { providerSettingsOf, resolveProvider } from '../../../server/models/provider.ts';
import { SettingsStore } from '../../../server/settings/store.ts';

export interface CourtModel {
  provider: Record<string, unknown>;
  id: string;
  key?: string;
}

/** `provider/model` as the user's own court would reach it. With no name, the model in their settings. */
export function configuredModel(name: string | undefined): CourtModel {
  const { current, keys, problem } = new SettingsStore(defaultHome());
  if (problem) throw new Error(problem);
  const [providerName, ...id] = (name ?? current.model)?.split('/') ?? [];
  if (!providerName) throw new Error('Name a model: --model PROVIDER/MODEL, or --url ADDRESS --model MODEL.');
  const settings = providerSettingsOf(providerName, current.providers);
  if (settings.kind === 'embedded') return { provider: settings, id: id.join('/') };
  const { baseUrl, key } = resolveProvider(providerName, settings, keys);
  return { provider: { ...settings, baseUrl }, id: id.join('/'), key };
}

export function modelAt(url: string, id: string, small?: boolean): CourtModel {
  return { provider: { kind: 'openai-compatible', baseUrl: `${url}/v1`, small }, id };
}
