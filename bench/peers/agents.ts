// The OpenAI Agents SDK, with the workers as tools of the supervisor. It stores nothing.
import { Agent, Runner, tool, Usage } from '@openai/agents';
import { z } from 'zod';
import { enter, mustEqual } from '../support/contest.ts';
import { FIGURES, FILE, FINDING, REQUEST, SYNTHESIS, taskOf, WORKERS } from '../support/work.ts';

let modelCalls = 0;

/** Makes the given calls first, and answers once it has their results. */
function modelOf(calls: [string, object][], answer: string) {
  return {
    async getResponse({ input }) {
      modelCalls += 1;
      const answered = Array.isArray(input) && input.some(({ type }) => type === 'function_call_result');
      const output = answered
        ? [
            {
              type: 'message',
              role: 'assistant',
              status: 'completed',
              content: [{ type: 'output_text', text: answer }],
            },
          ]
        : calls.map(([name, args], index) => ({
            type: 'function_call',
            callId: `call_${index}`,
            name,
            arguments: JSON.stringify(args),
          }));
      return { usage: new Usage(), output };
    },
  };
}

const read = tool({
  name: 'read_file',
  description: 'Read a file.',
  parameters: z.object({ path: z.string() }),
  execute: () => FIGURES,
});
const workers = WORKERS.map((name) =>
  new Agent({ name, tools: [read], model: modelOf([['read_file', { path: FILE }]], FINDING) }).asTool({
    toolName: name,
    toolDescription: name,
  }),
);
const supervisor = new Agent({
  name: 'chancellor',
  tools: workers,
  model: modelOf(
    WORKERS.map((name) => [name, { input: taskOf(name) }]),
    SYNTHESIS,
  ),
});
const runner = new Runner({ tracingDisabled: true });

enter(
  async () => mustEqual((await runner.run(supervisor, REQUEST)).finalOutput, SYNTHESIS),
  () => {
    mustEqual(modelCalls % 8, 0);
    return 0;
  },
);
