import type { Shape } from './answers/index.ts';

/** The start of a model's name when an outside agent serves it. */
export const AGENT_MODEL = 'agent/';

/** `grants` is an official's list of skills or of MCP servers, in which `*` stands for all. */
export function isGranted(grants: readonly string[] | undefined, name: string): boolean {
  return grants?.some((grant) => grant === name || grant === '*') ?? false;
}

export type McpServerView = Shape<'McpServerView'>;
export type AgentView = Shape<'AgentView'>;
export type SkillView = Shape<'SkillView'>;
export type SkillText = Shape<'SkillText'>;
export type InstalledSkills = Shape<'InstalledSkills'>;
