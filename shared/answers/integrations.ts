import { z } from 'zod';
import { riskSchema } from '../events/core.ts';
import { sentence } from '../events/strings.ts';
import { agentSchema, mcpServerSchema } from '../settings/integrations.ts';
import { problem, text, texts } from './common.ts';

const skill = z.object({ name: text, description: text });

export const integrationShapes = {
  McpServerSettings: mcpServerSchema,
  McpServerView: z.object({
    name: text,
    settings: mcpServerSchema,
    state: z.enum(['idle', 'connecting', 'connected', 'failed']),
    problem,
    signIn: z.enum(['needed', 'done']).optional(),
    tools: z.array(z.object({ name: text, description: text, risk: riskSchema, readOnly: z.boolean() })),
  }),
  SignIn: z.object({ url: text.describe('Where to send the browser') }),
  AddedServers: z.object({ names: texts }),

  AgentSettings: agentSchema,
  AgentView: z.object({ name: text, settings: agentSchema }),
  CheckedAgent: z.object({ agent: text.describe('What the agent calls itself, with its version') }),

  SkillView: skill.extend({ bundled: z.boolean(), problem }),
  SkillText: skill.extend({ body: text, files: texts }),
  InstalledSkills: z.object({ installed: texts, skipped: z.array(z.object({ path: text, reason: sentence })) }),
};
