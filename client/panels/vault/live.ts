import type { VaultStatus } from '../../../shared/vault.ts';
import { type Resource, useNotice, useVersioned } from '../../store/hooks.ts';

export function useVaultStatus(): VaultStatus | undefined {
  return useNotice<VaultStatus>('vault');
}

/** Asks for `resource` again when any tab or official changes the vault, or when `progress` changes. */
export function useLive<Data>(resource: Resource<Data>, progress?: unknown): Resource<Data> {
  return useVersioned(resource, `${useVaultStatus()?.seq} ${progress}`);
}
