import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 10,
  tabs: [
    {
      id: 'vault',
      label: ['Vault', '记忆库', '記憶庫'],
      meaning: ['memory', '长期记忆', '長期記憶'],
      view: lazy(() => import('./VaultPage.tsx')),
    },
  ],
  memorialCards: [
    { result: true, when: ({ vault }) => vault?.saved === true, view: lazy(() => import('./Remembered.tsx')) },
  ],
} satisfies Feature;
