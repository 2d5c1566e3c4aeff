import { z } from 'zod';
import { riskSchema } from '../events/core.ts';
import { coded } from '../facts/index.ts';

/** No double or trailing underscore, so that `mcp__NAME__*` matches the tools of one server alone. */
export const programNameSchema = z
  .string()
  .max(32)
  .regex(/^[A-Za-z0-9]+([_-][A-Za-z0-9]+)*$/, coded('expectedProgramName'));

const word = z.preprocess(
  (value) => (Number.isSafeInteger(value) || typeof value === 'boolean' ? String(value) : value),
  z.string(coded('expectedQuoted')),
);
const words = z.record(z.string(), word);
/** `${NAME}` may stand for the whole of it. */
export const address = z.string().regex(/^(https?:\/\/\S|\$\{)/i, coded('expectedWebAddress'));

export const mcpServerSchema = z
  .strictObject({
    type: z.enum(['stdio', 'http', 'streamable-http', 'streamableHttp', 'sse']).optional(),
    command: z.string().trim().min(1).optional(),
    args: z.array(word).optional(),
    env: words.optional(),
    cwd: z.string().optional(),
    url: address.optional(),
    headers: words.optional(),
    envFile: z.string().optional(),
    /** For a service that registers no apps by itself. */
    oauth: z.strictObject({ clientId: word, clientSecret: word, scope: word }).partial().optional(),
    enabledTools: z.array(z.string()).optional(),
    disabledTools: z.array(z.string()).optional(),
    disabled: z.boolean().optional(),
    /** Of every tool that `toolRisks` does not name. High unless given. */
    risk: riskSchema.optional(),
    toolRisks: z.record(z.string(), riskSchema).optional(),
    timeoutSeconds: z.number().positive().max(86_400).optional(),
  })
  .refine((server) => !server.command !== !server.url, coded('expectedCommandOrUrl'));

export const agentSchema = z.strictObject({
  command: z.string().trim().min(1),
  args: z.array(word).optional(),
  env: words.optional(),
  /** The ACP session mode. Unless given, the one in which the agent asks first. */
  mode: z.string().min(1).optional(),
  /** Where it keeps its login and settings, which it may write to from the sandbox. The usual agents' are known. */
  folders: z.array(z.string().min(1)).optional(),
  /** Turns at once. */
  concurrency: z.int().positive().optional(),
});

export const integrationSettings = {
  mcpServers: z.record(programNameSchema, mcpServerSchema).default({}),
  agents: z.record(programNameSchema, agentSchema).default({}),
};

export type McpServerSettings = z.infer<typeof mcpServerSchema>;
