/** What a tool can do, from the most harmless on. Code that treats a kind of tool alike asks for this, not for names. */
export const TRAITS = ['reads', 'writes', 'executes', 'network'] as const;
export type Trait = (typeof TRAITS)[number];

/** For code that orders a command itself, or cannot reach the tools' traits. */
export const COMMAND_TOOL = 'run_command';

export interface RunningCommand {
  edictId: string;
  command: string;
}

/** The notice that names the edicts which have commands in the background. It changes whenever one of those has. */
export const BACKGROUND_NOTICE = 'background';
export interface BackgroundNotice {
  edicts: string[];
  running: RunningCommand[];
  revision: number;
}
