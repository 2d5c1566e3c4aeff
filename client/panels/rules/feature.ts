import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 20,
  settings: [
    {
      id: 'commands',
      label: ['Commands and undo', '命令与撤销', '指令與復原'],
      view: lazy(() => import('./CommandsPanel.tsx')),
    },
    { id: 'rules', label: ['Allow rules', '准行规则', '准行規則'], view: lazy(() => import('./RulesPanel.tsx')) },
  ],
  approvalActions: [lazy(() => import('./AllowButtons.tsx'))],
} satisfies Feature;
