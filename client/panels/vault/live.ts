import type { VaultStatus } from '../../../shared/vault.ts';
import { type Resource, useNotice, useVersionedApi } from '../../store/hooks.ts';

export function useVaultStatus(): VaultStatus | undefined {
  return useNotice<VaultStatus>('vault');
}

/** Like `useApi`, and asks again when any tab or official changes the vault, or when `progress` changes. */
export function useVaultApi<Data>(path: string, progress?: unknown): Resource<Data> {
  return useVersionedApi<Data>(path, `${useVaultStatus()?.seq} ${progress}`);
}
