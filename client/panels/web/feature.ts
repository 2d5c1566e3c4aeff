import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 55,
  settings: [{ id: 'web', label: ['Web', '网络', '網路'], view: lazy(() => import('./WebPage.tsx')) }],
  memorialTabs: [
    {
      id: 'sources',
      label: ['Sources', '出处', '出處'],
      when: ({ sources = [] }) => sources.some(({ kind }) => kind === 'page'),
      view: lazy(() => import('./SourcesTab.tsx')),
    },
  ],
  memorialCards: [
    { when: ({ shownPages }) => shownPages !== undefined, view: lazy(() => import('./BrowserCard.tsx')) },
  ],
} satisfies Feature;
