import { fact } from '../../shared/facts/index.ts';
import type { ProviderSettings } from '../../shared/settings/providers.ts';
import { isVendor, LOCAL_SERVERS, VENDOR_NAMES, VENDORS } from '../../shared/vendors.ts';
import { ModelError } from '../kernel/ports.ts';
import type { Keys } from '../settings/keys.ts';
import { apiRoot } from './addresses.ts';

/** A provider's settings with the defaults filled in and the key looked up. */
export interface Provider extends ProviderSettings {
  name: string;
  /** Empty for the embedded engine, and where a vendor's is missing or invalid. */
  baseUrl: string;
  key?: string;
}

export function endpointOf({ baseUrl }: Provider, path: string): URL {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
  return url;
}

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

export function providerSettingsOf(name: string, providers: Record<string, ProviderSettings>): ProviderSettings {
  const configured = Object.hasOwn(providers, name) ? providers[name] : undefined;
  if (configured) return configured;
  if (isVendor(name) || name === 'embedded') return { kind: name };
  const local = LOCAL_SERVERS.find((server) => server.name === name);
  if (local) return { kind: 'openai-compatible', baseUrl: local.baseUrl };
  const known = new Set([
    ...Object.keys(providers),
    ...VENDOR_NAMES,
    ...LOCAL_SERVERS.map(({ name }) => name),
    'embedded',
  ]);
  throw new ModelError('not_configured', fact('noProvider', { name, names: [...known] }));
}

export function resolveProvider(name: string, settings: ProviderSettings, keys: Keys): Provider {
  const vendor = isVendor(settings.kind) ? VENDORS[settings.kind] : undefined;
  const apiKeyEnv =
    settings.apiKeyEnv ?? vendor?.keyVariables.find((variable) => keys.get(variable)) ?? vendor?.keyVariables[0];
  // The vendors' own clients honour OPENAI_BASE_URL and the like, and a key set beside one is meant for that address.
  const redirected = vendor?.addressVariables.map((variable) => keys.beside(apiKeyEnv ?? '', variable)).find(Boolean);
  const address = settings.baseUrl ?? redirected;
  const valid = address && /^https?:\/\//i.test(address) && URL.canParse(address);
  return {
    ...settings,
    name,
    apiKeyEnv,
    key: apiKeyEnv && keys.get(apiKeyEnv),
    baseUrl: valid ? apiRoot(settings.kind, address) : (!address && vendor?.baseUrl) || '',
  };
}

/** A server of the user's own may need no key; a vendor always does, and an address to send it to. */
export function requireKey({ kind, key, name, apiKeyEnv, baseUrl }: Provider): void {
  if (!isVendor(kind)) return;
  if (!baseUrl) {
    throw new ModelError(
      'not_configured',
      fact('addressMissing', { name, variable: VENDORS[kind].addressVariables[0] }),
    );
  }
  if (key) return;
  throw new ModelError('not_configured', fact('keyMissing', { name, variable: apiKeyEnv }));
}

export function isSmallProvider({ small, kind }: { small?: boolean; kind: string }): boolean {
  return small ?? kind === 'embedded';
}
