import { useEffect, useRef } from 'react';
import type { VaultStatus } from '../../../shared/vault.ts';
import { type Resource, useApi, useNotice } from '../../store/hooks.ts';

export function useVaultStatus(): VaultStatus | undefined {
  return useNotice<VaultStatus>('vault');
}

/** Like `useApi`, and asks again when any tab or official changes the vault, or when `progress` changes. */
export function useVaultApi<Data>(path: string, progress?: unknown): Resource<Data> {
  const resource = useApi<Data>(path);
  const version = `${useVaultStatus()?.seq} ${progress}`;
  const loaded = useRef(version);
  const { reload, loading } = resource;
  // Waiting for the answer under way keeps a long import from cancelling every request.
  useEffect(() => {
    if (loading || loaded.current === version) return;
    loaded.current = version;
    reload();
  }, [version, loading, reload]);
  return resource;
}
