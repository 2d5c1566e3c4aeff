import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 60,
  tabs: [
    {
      id: 'routines',
      label: ['Routines', '常例', '常例'],
      view: lazy(() => import('./RoutinesPage.tsx')),
    },
  ],
  settings: [
    { id: 'officials', label: ['Officials', '官员', '官員'], view: lazy(() => import('./OfficialsPage.tsx')) },
    { id: 'skills', label: ['Skills', '技能', '技能'], view: lazy(() => import('./SkillsPage.tsx')) },
    { id: 'mcp', label: ['MCP servers', 'MCP 服务器', 'MCP 伺服器'], view: lazy(() => import('./McpPage.tsx')) },
    { id: 'agents', label: ['Outside agents', '外部智能体', '外部代理'], view: lazy(() => import('./AgentsPage.tsx')) },
    { id: 'chat', label: ['Phone and chat', '手机与聊天', '手機與聊天'], view: lazy(() => import('./ChatPage.tsx')) },
  ],
  edictOptions: [lazy(() => import('./TemplateOption.tsx'))],
} satisfies Feature;
