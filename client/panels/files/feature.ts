import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 0,
  memorialTabs: [
    {
      id: 'files',
      label: ['Files', '文件', '檔案'],
      when: ({ files }) => files.length > 0,
      view: lazy(() => import('./FilesTab.tsx')),
    },
  ],
} satisfies Feature;
