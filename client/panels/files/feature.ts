import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 0,
  memorialTabs: [
    {
      id: 'files',
      label: ['Files', '文件', '檔案'],
      when: ({ files, edict }) => files.length > 0 || Boolean(edict.attachments?.length),
      view: lazy(() => import('./FilesTab.tsx')),
    },
  ],
} satisfies Feature;
