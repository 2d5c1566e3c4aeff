import { EventEmitter, once } from 'node:events';
import type { RequestPermissionOutcome, RequestPermissionRequest, SessionUpdate } from '@agentclientprotocol/sdk';
import type { CallUsage, RequestedCall } from '../../../shared/events/core.ts';
import type { Effect, ModelReply, ModelRequest, ToolResult, ToolSpec } from '../../kernel/ports.ts';
import { textOfBlock } from '../mcp/content.ts';
import type { Bridge } from './bridge.ts';
import { CourtCalls } from './court-calls.ts';
import { openingPrompt } from './opening.ts';
import { type AgentLaunch, AgentProcess } from './process.ts';
import { type Mark, Speech } from './speech.ts';
import { courtToolsOf, Step } from './steps.ts';

/** Agents report that a call has begun just before they ask permission for it; waiting saves a second node. */
const SETTLE_MS = 400;
/** How long a running step holds up another that waits for a decision. */
const PATIENCE_MS = 3000;

/**
 * One assignment's session with an agent, cut into the kernel's turns. A turn ends when the agent uses a tool, asks
 * permission or stops; the agent itself runs on, or waits for the answer that a later turn brings.
 */
export class Audience {
  readonly steps = new Map<string, Step>();
  /** The official's tools. */
  tools: readonly ToolSpec[] = [];
  private readonly agent: AgentProcess;
  private readonly speech = new Speech();
  private readonly courtCalls = new CourtCalls();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private bridge?: Bridge;
  private state: 'new' | 'idle' | 'prompted' | 'interrupted' = 'new';
  private failure?: unknown;
  private truncated = false;
  /** What the agent has yet to be told, and how much of the user's side of the context is accounted for. */
  private untold: string[] = [];
  private heard = 0;
  private tokens = { inputTokens: 0, outputTokens: 0 };
  private usd?: { spent: number; reported: number };

  constructor(name: string, launch: AgentLaunch, workspace: string) {
    this.agent = new AgentProcess(name, launch, workspace, {
      update: (update) => this.onUpdate(update),
      permission: (request) => this.onPermission(request),
    });
  }

  async turn(request: ModelRequest, effect: Effect): Promise<ModelReply> {
    this.speech.showIn(effect);
    if (this.state === 'new') await this.open(request);
    else this.handBack(request);
    for (;;) {
      const due = this.announce();
      if (due.length === 0 && this.failure) throw this.failure;
      if (due.length > 0 || (this.state === 'idle' && this.untold.length === 0)) {
        const calls = due.map(({ call }) => call);
        const words = this.speech.take(due.map(({ mark }) => mark));
        return { ...words, calls, usage: this.takeUsage(calls.length === 0), truncated: this.truncated };
      }
      if (this.untold.length > 0) this.tell();
      await once(this.changes, 'change', { signal: effect.signal });
    }
  }

  /** The step's result, or word that it has none yet where waiting longer would keep the agent from its answers. */
  async outcome(step: Step, signal: AbortSignal): Promise<ToolResult> {
    let patient = true;
    const patience = setTimeout(() => {
      patient = false;
      this.changed();
    }, PATIENCE_MS).unref();
    const othersWait = (): boolean => this.courtCalls.waiting || [...this.steps.values()].some((s) => s.petition);
    while (!step.over && !step.petition && this.state !== 'idle' && (patient || !othersWait())) {
      await once(this.changes, 'change', { signal });
    }
    clearTimeout(patience);
    if (step.over) return step.result();
    if (step.petition) return { output: 'The agent asks for approval first.' };
    if (this.state === 'idle') return { output: 'The agent stopped before it reported a result.', failed: true };
    Object.assign(step, { announced: false, settled: false });
    return { output: 'Still running.' };
  }

  /** Opens a session that is asked nothing, and returns what the agent calls itself. */
  introduce(): Promise<string> {
    return this.agent.open();
  }

  async close(): Promise<void> {
    this.bridge?.close();
    await this.agent.close();
  }

  private async open(request: ModelRequest): Promise<void> {
    this.tools = request.tools;
    const served = courtToolsOf(request.tools);
    const openBridge = async (): ReturnType<Bridge['open']> => {
      const { Bridge } = await import('./bridge.ts');
      this.bridge = new Bridge(served, (name, args) => this.onCourtCall(name, args));
      return this.bridge.open();
    };
    await this.agent.open(served.length > 0 ? openBridge : undefined);
    this.newWords(request);
    this.untold = [openingPrompt(request)];
    this.state = 'idle';
  }

  private newWords({ messages }: ModelRequest): string {
    const all = messages.flatMap((message) => (message.role === 'user' ? [message.text] : [])).join('\n\n');
    const words = all.slice(this.heard).trim();
    this.heard = all.length;
    return words;
  }

  /** Gives the agent the results of the last turn's calls. A petition that is still open was not granted. */
  private handBack(request: ModelRequest): void {
    const bridged = [...this.steps.values()].filter((step) => step.bridged);
    const gaveUp = this.state === 'idle' || (bridged.length > 0 && bridged.every((step) => step.over));
    for (const { ref, name, output, failed } of request.messages.findLast((m) => m.role === 'assistant')?.calls ?? []) {
      if (this.courtCalls.settle(ref, { output, failed }) && gaveUp) {
        this.untold.push(`Your call to ${name} took long, and has now ended:\n${output}`);
      }
      const step = this.steps.get(ref);
      if (!step?.petition || !step.announced) continue;
      step.decide('reject');
      // ACP's refusal carries no reason.
      this.untold.push(`About "${step.info.title}": ${output}\nGo on without it.`);
    }
    const words = this.newWords(request);
    if (words) this.untold.push(words);
  }

  /** An agent hears nothing during a prompt, so it is interrupted at the first moment when none of its tools runs. */
  private tell(): void {
    if (this.state === 'idle') {
      this.state = 'prompted';
      void this.prompt(this.untold.splice(0).join('\n\n'));
    } else if (this.state === 'prompted' && !this.courtCalls.waiting) {
      if ([...this.steps.values()].some((step) => !step.over && (step.begun || step.verdict))) return;
      this.state = 'interrupted';
      this.agent.interrupt();
    }
  }

  private async prompt(text: string): Promise<void> {
    this.steps.clear();
    this.speech.setAside();
    try {
      const response = await this.agent.prompt(text);
      this.truncated = response.stopReason === 'max_tokens';
      if (response.stopReason === 'refusal') this.speech.add('text', '\n\n(The agent refused to go on.)');
      if (response.stopReason === 'max_turn_requests') this.speech.add('text', '\n\n(The agent ran out of steps.)');
      const { usage } = response as { usage?: Partial<CallUsage> };
      this.tokens.inputTokens += Number(usage?.inputTokens) || 0;
      this.tokens.outputTokens += Number(usage?.outputTokens) || 0;
    } catch (error) {
      if (this.state !== 'interrupted') this.failure = error;
    }
    this.state = 'idle';
    this.changed();
  }

  private announce(): { call: RequestedCall; mark: Mark }[] {
    const isDue = (step: Step): boolean => step.petition !== undefined || step.over || step.settled;
    const steps = [...this.steps.values()].filter((step) => !step.announced && !step.bridged && isDue(step));
    for (const step of steps) step.announced = true;
    return [...steps.map((step) => ({ call: step.call(), mark: step.mark })), ...this.courtCalls.announce()];
  }

  /** Agents report their cost, if at all, as a running total, and often only as they stop. */
  private takeUsage(last: boolean): CallUsage {
    const { tokens, usd } = this;
    this.tokens = { inputTokens: 0, outputTokens: 0 };
    if (!usd) return { ...tokens, usd: last ? null : 0 };
    this.usd = { ...usd, reported: usd.spent };
    return { ...tokens, usd: Math.max(0, usd.spent - usd.reported) };
  }

  private onUpdate(update: SessionUpdate): void {
    // Any update is a sign of life.
    this.speech.add('text', update.sessionUpdate === 'agent_message_chunk' ? textOfBlock(update.content) : '');
    if (update.sessionUpdate === 'agent_thought_chunk') this.speech.add('thinking', textOfBlock(update.content));
    else if (update.sessionUpdate === 'plan') {
      const lines = update.entries.map(({ content, status }) => `- [${status === 'completed' ? 'x' : ' '}] ${content}`);
      this.speech.add('thinking', `\n${lines.join('\n')}\n`);
    } else if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD') {
      this.usd = { spent: update.cost.amount, reported: this.usd?.reported ?? 0 };
    } else if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      const step = this.stepOf(update);
      this.changed();
      if (!step.begun || step.announced || step.verdict) return;
      setTimeout(() => {
        step.settled = this.state === 'prompted';
        this.changed();
      }, SETTLE_MS).unref();
    }
  }

  private onPermission({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionOutcome> {
    if (this.state !== 'prompted') return Promise.resolve({ outcome: 'cancelled' });
    return new Promise((answer) => {
      const step = this.stepOf({ ...toolCall, status: 'pending' });
      Object.assign(step, { petition: { options, answer }, announced: false, verdict: undefined });
      // The court's own tools pass the door when they are called.
      if (step.bridged) step.decide('allow');
      this.changed();
    });
  }

  private onCourtCall(name: string, args: unknown): Promise<ToolResult> {
    const result = this.courtCalls.add(name, args, this.speech.mark());
    this.changed();
    return result;
  }

  private stepOf(update: RequestPermissionRequest['toolCall']): Step {
    const step = this.steps.get(update.toolCallId) ?? new Step(update.toolCallId, this.speech.mark());
    this.steps.set(update.toolCallId, step);
    step.update(update, courtToolsOf(this.tools));
    return step;
  }

  private changed(): void {
    this.changes.emit('change');
  }
}
