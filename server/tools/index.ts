import type { Court } from '../court.ts';
import type { CallPlace } from '../kernel/ports.ts';
import { type RunCommand, runCommand } from './command/run.ts';
import { runCommandTool } from './command/tool.ts';
import { redactorOf } from './context.ts';
import { changeTools } from './files/change.ts';
import { listFilesTool, searchFilesTool } from './files/find.ts';
import { queryTableTool } from './files/query.ts';
import { readFileTool } from './files/read.ts';
import { CommandHistory } from './history/commands.ts';
import { Workspaces } from './history/workspaces.ts';
import { cutOutput, readOutputTool } from './output.ts';
import { addFileRoutes } from './routes.ts';
import { installRules } from './rules/index.ts';
import { fetchUrlTool } from './web/tool.ts';

export interface Tools {
  /** Replace it to run commands elsewhere. */
  runCommand: RunCommand;
  /** Journals, for undo, whatever changes in the workspace while `work` runs. */
  track<Result>(place: CallPlace, work: () => Promise<Result>): Promise<Result>;
}

export function installTools(court: Court): Tools {
  const { kernel } = court;
  const workspaces = new Workspaces(court.home);
  const commands = new CommandHistory(court, workspaces);
  const tools: Tools = { runCommand, track: async (place, work) => (await commands.watch(place, work)).result };

  kernel.addTool(readFileTool(court));
  kernel.addTool(listFilesTool(court));
  kernel.addTool(searchFilesTool(court));
  kernel.addTool(queryTableTool(court));
  kernel.addTool(readOutputTool(court));
  kernel.addTool(runCommandTool(court, commands, tools));
  kernel.addTool(fetchUrlTool(court));
  for (const tool of changeTools(court, workspaces)) kernel.addTool(tool);

  kernel.use({
    name: 'tools',
    role: (role) => (role.tools.length > 0 ? { ...role, tools: [...role.tools, 'read_output'] } : role),
    afterCall: (result, place) =>
      cutOutput(court, { ...result, output: redactorOf(court, place.memorial)(result.output) }, place),
  });
  installRules(court);
  addFileRoutes(court, workspaces, commands);
  kernel.subscribe('tools', ({ type }) => type === 'events_erased' && workspaces.emptyMirrors());
  court.onStart(() => void commands.recover());
  court.onClose(() => commands.settled());
  return tools;
}
