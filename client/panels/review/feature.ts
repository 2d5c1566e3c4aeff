import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 30,
  memorialTabs: [{ id: 'review', label: ['Review', '考核', '考核'], view: lazy(() => import('./ReviewTab.tsx')) }],
  memorialCards: [{ when: ({ review }) => review?.muster !== undefined, view: lazy(() => import('./TeamCard.tsx')) }],
  stepActions: [lazy(() => import('./Genealogy.tsx'))],
  edictOptions: [lazy(() => import('./TierOption.tsx'))],
  treasury: [lazy(() => import('./QualityPanel.tsx'))],
  settings: [{ id: 'review', label: ['Review', '考核', '考核'], view: lazy(() => import('./ReviewSettings.tsx')) }],
} satisfies Feature;
