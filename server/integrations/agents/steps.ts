import type { PermissionOption, RequestPermissionOutcome, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import type { Preview, RequestedCall } from '../../../shared/events/core.ts';
import type { ToolResult, ToolSpec } from '../../kernel/ports.ts';
import { toolsThat } from '../../tools/catalogue.ts';
import { textOfBlock } from '../mcp/content.ts';
import type { Mark } from './speech.ts';

export const STEP_PREFIX = 'agent_';
export const BRIDGE_NAME = 'vermilion';

/** For each kind of step that changes something or reaches out: the court tools, one of which the official must have. */
export const TOOLS_BY_KIND: Partial<Record<ToolKind, string[]>> = {
  edit: ['write_file', 'edit_file'],
  move: ['write_file', 'edit_file'],
  delete: ['delete_file'],
  execute: toolsThat('executes'),
  fetch: ['fetch_url'],
};

const AGENTS_OWN = new Set([
  'read_file',
  'list_files',
  'search_files',
  'command_output',
  ...Object.values(TOOLS_BY_KIND).flat(),
]);

/** The tools for which an agent has no counterpart of its own. */
export function courtToolsOf(tools: readonly ToolSpec[]): ToolSpec[] {
  return tools.filter(({ name }) => !AGENTS_OWN.has(name));
}

/** How Codex, then Claude Code, OpenCode and Gemini CLI, mark a call to an MCP tool. A title alone could be a command's. */
function callsBridge({ kind, name, title, toolCallId, rawInput, _meta }: ToolCallUpdate, tool: string): boolean {
  const input = rawInput as { server?: unknown; tool?: unknown } | undefined;
  if (_meta?.is_mcp_tool_call === true) return input?.server === BRIDGE_NAME && input.tool === tool;
  if (kind !== 'other') return false;
  const labels = [`mcp__${BRIDGE_NAME}__${tool}`, `${BRIDGE_NAME}_${tool}`];
  return labels.includes(name ?? title ?? '') || toolCallId.startsWith(`mcp_${BRIDGE_NAME}_${tool}__`);
}

/** One tool call of the agent's own. */
export class Step {
  readonly info: ToolCallUpdate;
  readonly mark: Mark;
  /** A permission request that has no answer yet. */
  petition?: { options: PermissionOption[]; answer(outcome: RequestPermissionOutcome): void };
  /** The kernel has a call for the step as it now stands. */
  announced = false;
  /** It has run for long enough that no permission request is likely to follow. */
  settled = false;
  verdict?: 'allow' | 'reject';
  /** It only carries a call to one of the court's tools, which has a node of its own. */
  bridged = false;

  constructor(toolCallId: string, mark: Mark) {
    this.info = { toolCallId };
    this.mark = mark;
  }

  get kind(): ToolKind {
    return this.info.kind ?? 'other';
  }

  get over(): boolean {
    return this.info.status === 'completed' || this.info.status === 'failed' || this.verdict === 'reject';
  }

  /** Some agents report a call before its arguments have streamed in, and never report that it has begun. */
  get begun(): boolean {
    return this.info.status === 'in_progress' || Object.keys(this.info.rawInput ?? {}).length > 0;
  }

  update(update: ToolCallUpdate, courtTools: readonly ToolSpec[]): void {
    Object.assign(this.info, Object.fromEntries(Object.entries(update).filter(([, value]) => value != null)));
    this.bridged ||= courtTools.some(({ name }) => callsBridge(this.info, name));
  }

  /** Never picks "always": the agent would stop asking. False if it offers no way to say this. */
  decide(verdict: 'allow' | 'reject'): boolean {
    const option = this.petition?.options.find(({ kind }) => kind === `${verdict}_once`);
    this.petition?.answer(option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' });
    this.petition = undefined;
    this.verdict = option ? verdict : 'reject';
    return option !== undefined;
  }

  call(): RequestedCall {
    const { toolCallId, title, rawInput } = this.info;
    const args = { title: title ?? this.kind, input: rawInput };
    return { ref: toolCallId, name: STEP_PREFIX + this.kind, args, carry: { asks: this.petition !== undefined } };
  }

  result(): ToolResult {
    const parts = (this.info.content ?? []).flatMap((part) => {
      if (part.type === 'diff') return [`Changed ${part.path}`];
      return part.type === 'content' ? [textOfBlock(part.content)] : [];
    });
    const unasked = this.kind in TOOLS_BY_KIND && !this.verdict ? '(The agent did not ask.)\n' : '';
    const output = parts.join('\n') || JSON.stringify(this.info.rawOutput) || 'Done.';
    return { output: unasked + output, failed: this.info.status === 'failed' };
  }

  async preview(): Promise<Preview> {
    const diffs = (this.info.content ?? []).filter((part) => part.type === 'diff');
    if (diffs.length > 0) {
      const { createPatch } = await import('diff');
      const patchOf = ({ path, oldText, newText }: (typeof diffs)[number]): string =>
        createPatch(path, oldText ?? '', newText, undefined, undefined, { timeout: 1000 }) ?? `${path}\n${newText}`;
      return { kind: 'diff', text: diffs.map(patchOf).join('') };
    }
    const { title, rawInput } = this.info;
    const { command, url } = (rawInput ?? {}) as Record<string, unknown>;
    if (typeof command === 'string') return { kind: 'command', text: command };
    if (this.kind === 'execute' && title && !rawInput) return { kind: 'command', text: title };
    if (typeof url === 'string') return { kind: 'url', text: url };
    return { kind: 'text', text: [title, JSON.stringify(rawInput, null, 2)].filter(Boolean).join('\n') };
  }
}
