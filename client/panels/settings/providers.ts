import type { ProviderView, SettingsView } from '../../../shared/setup.ts';
import { LOCAL_SERVERS, splitModelName } from '../../../shared/vendors.ts';
import { api } from '../../store/api.ts';

export interface ProviderEdit {
  /** Inside the provider's entry. */
  path: string[];
  value: unknown;
}

export function withScheme(typed: string, scheme: 'http' | 'https'): string {
  return typed.includes('://') ? typed.trim() : `${scheme}://${typed.trim()}`;
}

const hostOf = (address = ''): string | undefined => /:\/\/(\[.*\]|[^:/]*)/.exec(address)?.[1];

/** A server keeps the name it has in court.yaml, as does `edited` on another port. A new one gets a name that is free. */
export function serverName(baseUrl: string, providers: ProviderView[], edited?: ProviderView): string {
  const saved = providers.find((provider) => provider.kind === 'openai-compatible' && provider.baseUrl === baseUrl);
  if (saved) return saved.name;
  if (edited && hostOf(edited.baseUrl) === hostOf(baseUrl)) return edited.name;
  const stem =
    LOCAL_SERVERS.find((server) => server.baseUrl === baseUrl)?.name ??
    /^https?:\/\/(?:api\.|www\.)?(?!localhost)([a-z][\w-]*)/i.exec(baseUrl)?.[1] ??
    'local';
  let name = stem;
  for (let n = 2; providers.some((provider) => provider.name === name); n++) name = `${stem}${n}`;
  return name;
}

export function isInUse({ name }: ProviderView, { model, officialModels, embeddings }: SettingsView): boolean {
  return [model ?? '', embeddings, ...Object.values(officialModels)].some(
    (used) => used.includes('/') && splitModelName(used).provider === name,
  );
}

/** A provider that has needed no entry so far gets one. */
export function changeProvider(
  { name, saved, kind, baseUrl }: ProviderView,
  changes: ProviderEdit[],
): Promise<unknown> {
  const all = saved ? changes : [{ path: [], value: { kind, baseUrl } }, ...changes];
  const edits = all.map(({ path, value }) => ({ path: ['providers', name, ...path], value }));
  return api('changeSettings', { body: { edits } });
}

export async function removeProvider({ name, apiKeyEnv, keySource }: ProviderView): Promise<void> {
  const { keys } = await api('changeSettings', { body: { edits: [{ path: ['providers', name] }] } });
  // A key that nothing names any more would stay on disk with no row to forget it by.
  if (apiKeyEnv && keySource === 'saved' && !keys.some((key) => key.name === apiKeyEnv)) {
    await api('setKey', { name: apiKeyEnv, body: { value: null } });
  }
}
