import type { Risk } from './events/core.ts';
import type { Settings } from './settings/index.ts';
import type {
  AgentSettings,
  McpServerSettings,
  Schedule,
  TelegramSettings,
  Template,
  WebhookSettings,
} from './settings/reach.ts';

/** The notice whose value changes whenever one of the views below may have. */
export const REACH_NOTICE = 'reach';

/** The start of a model's name when an outside agent serves it. */
export const AGENT_MODEL = 'agent/';

/** `grants` is an official's list of skills or of MCP servers, in which `*` stands for all. */
export function isGranted(grants: readonly string[] | undefined, name: string): boolean {
  return grants?.some((grant) => grant === name || grant === '*') ?? false;
}

export type OfficialSettings = Settings['officials'][string];

/** What an official has where court.yaml is silent. */
export interface OfficialDefaults {
  work: string;
  instructions: string;
  tools: string[];
}

/** `GET /api/officials` */
export interface OfficialsView {
  officials: { id: string; settings: OfficialSettings; defaults: OfficialDefaults }[];
  /** What can be granted, MCP tools aside. */
  tools: { name: string; risk: Risk }[];
  appointee: OfficialDefaults;
}

/** `GET /api/mcp-servers` */
export interface McpServerView {
  name: string;
  settings: McpServerSettings;
  state: 'idle' | 'connecting' | 'connected' | 'failed';
  problem?: string;
  tools: { name: string; description: string; risk: Risk; readOnly: boolean }[];
}

/** `GET /api/agents` */
export interface AgentView {
  name: string;
  settings: AgentSettings;
}

/** `GET /api/skills` */
export interface SkillView {
  name: string;
  description: string;
  bundled: boolean;
  /** Why its SKILL.md cannot be used. */
  problem?: string;
}

/** `GET /api/skills/:name` */
export interface SkillText {
  name: string;
  description: string;
  body: string;
  files: string[];
}

/** `POST /api/skills/install` */
export interface InstalledSkills {
  installed: string[];
  skipped: { path: string; reason: string }[];
}

/** `GET /api/templates` */
export interface TemplateView {
  name: string;
  settings: Template;
}

export interface ScheduleRun {
  at: number;
  edictId?: string;
  /** Why no edict was issued. */
  problem?: string;
}

/** `GET /api/schedules` */
export interface ScheduleView {
  name: string;
  settings: Schedule;
  next?: number;
  last?: ScheduleRun;
  /** Why it cannot run. */
  problem?: string;
}

/** `GET /api/telegram` */
export interface TelegramView {
  settings?: TelegramSettings;
  /** The bot's user name, once Telegram has accepted the token. */
  bot?: string;
  problem?: string;
}

/** `GET /api/webhook` */
export interface WebhookView {
  settings?: WebhookSettings;
  waiting: number;
  problem?: string;
}
