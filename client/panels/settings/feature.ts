import type { SettingsView } from '../../../shared/setup.ts';
import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 0,
  settings: [
    { id: 'models', label: ['Models', '模型', '模型'], view: lazy(() => import('./ModelsPage.tsx')) },
    { id: 'budget', label: ['Budget', '预算', '預算'], view: lazy(() => import('./BudgetPage.tsx')) },
    { id: 'file', label: ['court.yaml', 'court.yaml', 'court.yaml'], view: lazy(() => import('./FilePage.tsx')) },
  ],
  firstRun: {
    needed: (notices) => (notices.settings as SettingsView | undefined)?.model === null,
    view: lazy(() => import('./FirstRun.tsx')),
  },
} satisfies Feature;
