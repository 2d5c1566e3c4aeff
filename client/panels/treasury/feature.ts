import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 40,
  tabs: [
    {
      id: 'treasury',
      label: ['Treasury', '国库', '國庫'],
      meaning: ['spending', '开销', '開銷'],
      view: lazy(() => import('./TreasuryPage.tsx')),
    },
  ],
} satisfies Feature;
