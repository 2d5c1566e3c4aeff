import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 62,
  settings: [
    {
      id: 'chat',
      label: ['Phone and chat', '手机与聊天', '手機與聊天'],
      view: lazy(() => import('../channels/ChatPage.tsx')),
    },
  ],
} satisfies Feature;
