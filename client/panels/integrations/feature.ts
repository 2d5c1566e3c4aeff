import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 61,
  settings: [
    { id: 'skills', label: ['Skills', '技能', '技能'], view: lazy(() => import('../integrations/SkillsPage.tsx')) },
    {
      id: 'mcp',
      label: ['MCP servers', 'MCP 服务器', 'MCP 伺服器'],
      view: lazy(() => import('../integrations/McpPage.tsx')),
    },
    {
      id: 'agents',
      label: ['Outside agents', '外部智能体', '外部代理'],
      view: lazy(() => import('../integrations/AgentsPage.tsx')),
    },
  ],
} satisfies Feature;
