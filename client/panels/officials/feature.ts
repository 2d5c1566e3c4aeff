import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 60,
  settings: [
    {
      id: 'officials',
      label: ['Officials', '官员', '官員'],
      view: lazy(() => import('../officials/OfficialsPage.tsx')),
    },
  ],
} satisfies Feature;
