import type { Court } from '../court.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import { runCommandTool } from './command/tool.ts';
import { redactorOf } from './context.ts';
import { changeTools } from './files/change.ts';
import { listFilesTool, searchFilesTool } from './files/find.ts';
import { queryTableTool } from './files/query.ts';
import { readFileTool } from './files/read.ts';
import { cutOutput, readOutputTool } from './output.ts';
import { addFileRoutes } from './routes.ts';
import { installRules } from './rules/index.ts';
import { fetchUrlTool } from './web/tool.ts';

export function installTools(court: Court, workspaces: Workspaces): void {
  const { kernel } = court;
  kernel.addTool(readFileTool(court));
  kernel.addTool(listFilesTool(court));
  kernel.addTool(searchFilesTool(court));
  kernel.addTool(queryTableTool(court));
  kernel.addTool(readOutputTool(court));
  kernel.addTool(runCommandTool(court, workspaces));
  kernel.addTool(fetchUrlTool(court));
  for (const tool of changeTools(court, workspaces)) kernel.addTool(tool);

  kernel.use({
    name: 'tools',
    role: (role) => (role.tools.length > 0 ? { ...role, tools: [...role.tools, 'read_output'] } : role),
    afterCall(result, place) {
      const clean = { ...result, output: redactorOf(court, place.memorial)(result.output) };
      // A draft's output was cut when the command ended.
      return place.call.drafted ? clean : cutOutput(court, clean, place);
    },
  });
  installRules(court, workspaces);
  addFileRoutes(court, workspaces);
}
