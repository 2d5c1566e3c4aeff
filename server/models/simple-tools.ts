import type { ToolSpec } from '../kernel/ports.ts';

export function simplifyTool(tool: ToolSpec, officials: readonly string[]): ToolSpec {
  const hidden = tool.advanced;
  if (!hidden) return tool;
  const kept = Object.entries(tool.parameters.properties ?? {}).filter(([name]) => !hidden.includes(name));
  const properties = Object.fromEntries(kept);
  // Unless they are given the choices, small models make up an official to suit the task.
  if (properties.official) properties.official = { type: 'string', enum: officials };
  return { ...tool, parameters: { ...tool.parameters, properties } };
}
