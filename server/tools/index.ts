import type { Court } from '../court.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import { BUILT_INS } from './catalogue.ts';
import { installBackground } from './command/background.ts';
import { redactorOf } from './context.ts';
import { cutOutput, readOutputTool } from './output.ts';
import { addFileRoutes } from './routes.ts';
import { installRules } from './rules/index.ts';

export function installTools(court: Court, workspaces: Workspaces): void {
  const { kernel } = court;
  for (const tool of BUILT_INS.flatMap(({ make }) => make(court, workspaces))) kernel.addTool(tool);
  kernel.addTool(readOutputTool(court));

  kernel.use({
    name: 'tools',
    role: (role) => (role.tools.length > 0 ? { ...role, tools: [...role.tools, 'read_output'] } : role),
    afterCall(result, place) {
      const clean = { ...result, output: redactorOf(court, place.memorial)(result.output) };
      // A draft's output was cut when the command ended, and an answer is for its reader, whole.
      return place.call.drafted || result.final ? clean : cutOutput(court, clean, place);
    },
  });
  installBackground(court, workspaces);
  installRules(court, workspaces);
  addFileRoutes(court, workspaces);
}
