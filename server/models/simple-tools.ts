import type { ToolSpec } from '../kernel/ports.ts';

/** Optional arguments that small models fill with inventions, such as a `check` of "sum". */
const DISTRACTIONS = new Map([
  ['delegate', ['criteria', 'check', 'title']],
  ['save_memory', ['scope', 'replaces', 'always', 'asOf']],
  ['finish', ['remember']],
  ['read_file', ['limit']],
  ['search_files', ['path', 'regex', 'glob', 'context']],
  ['edit_file', ['more']],
  ['query_table', ['decimal', 'dates']],
  ['run_command', ['seconds']],
]);

export function simplifyTool(tool: ToolSpec, officials: readonly string[]): ToolSpec {
  const hidden = tool.advanced ?? DISTRACTIONS.get(tool.name);
  if (!hidden) return tool;
  const kept = Object.entries(tool.parameters.properties ?? {}).filter(([name]) => !hidden.includes(name));
  const properties = Object.fromEntries(kept);
  // Unless they are given the choices, small models make up an official to suit the task.
  if (tool.name === 'delegate') properties.official = { type: 'string', enum: officials };
  return { ...tool, parameters: { ...tool.parameters, properties } };
}
