import type { Message, ModelRequest } from '../../kernel/ports.ts';
import { BRIDGE_NAME, courtToolsOf } from './steps.ts';

const OUTPUT_RECALLED = 500;

function recall(message: Message): string {
  if (message.role === 'user') return `You were told:\n${message.text}`;
  const calls = message.calls.map(
    ({ name, args, output }) => `${name} ${JSON.stringify(args)}\n=> ${output.slice(0, OUTPUT_RECALLED)}`,
  );
  return ['You said and did:', message.text, ...calls].filter(Boolean).join('\n');
}

/** The first prompt of a session. After a restart or a follow-up it tells the new session what the old one did. */
export function openingPrompt({ system, tools, messages }: ModelRequest): string {
  const served = courtToolsOf(tools).map(({ name }) => name);
  const where = served.length > 0 ? ` The MCP server "${BRIDGE_NAME}" has: ${served.join(', ')}.` : '';
  const usage =
    tools.length > 0
      ? `Use your own tools for files and commands. Others may not see your changes until you have answered.${where}`
      : 'Answer without any tool.';
  const work =
    messages.length === 1
      ? messages.map(({ text }) => text)
      : ['The work so far:', ...messages.map(recall), 'Go on from there. Do not repeat what is done.'];
  return [system, usage, ...work].join('\n\n');
}
