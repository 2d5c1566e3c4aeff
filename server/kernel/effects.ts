import type { Draft } from '../../shared/wire.ts';
import type { Effect } from './ports.ts';
import { DRAFT_LENGTH } from './tuning.ts';

export type DeltaListener = (key: string, channel: keyof Draft, text: string) => void;

export interface Deadline {
  ms: number;
  /** Until this time, `ms` counts again from each sign of life. */
  renewedUntil?: number;
  passed(): void;
}

/** One model call or tool call under way. */
export class RunningEffect implements Effect {
  draft: Draft | undefined;
  private readonly controller = new AbortController();
  private readonly timer: NodeJS.Timeout | undefined;
  private readonly renewedUntil: number;

  constructor(
    private readonly effects: Effects,
    readonly id: string,
    deadline: Deadline,
    readonly changing: boolean,
  ) {
    this.renewedUntil = deadline.renewedUntil ?? 0;
    if (!Number.isFinite(deadline.ms)) return;
    this.timer = setTimeout(() => {
      if (!effects.stalled && this.abort()) deadline.passed();
    }, deadline.ms);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  readonly stream = (channel: keyof Draft, text: string): void => {
    if (this.effects.running.get(this.id) !== this) return;
    if (Date.now() < this.renewedUntil) this.renew();
    if (text === '') return;
    this.draft ??= { text: '', thinking: '' };
    const whole = this.draft[channel] + text;
    this.draft[channel] = whole.length > 2 * DRAFT_LENGTH ? whole.slice(-DRAFT_LENGTH) : whole;
    this.effects.onDelta?.(this.id, channel, text);
  };

  renew(): void {
    this.timer?.refresh();
  }

  /** False if it had ended already, in which case its outcome is stale and must be ignored. */
  end(): boolean {
    clearTimeout(this.timer);
    return this.effects.running.get(this.id) === this && this.effects.running.delete(this.id);
  }

  abort(): boolean {
    const wasRunning = this.end();
    if (wasRunning) this.controller.abort();
    return wasRunning;
  }
}

export class Effects {
  readonly running = new Map<string, RunningEffect>();
  onDelta: DeltaListener | undefined;
  stalled = false;

  /** Calls may have to wait while the journal cannot be written. No deadline passes then, and each starts anew after. */
  stall(stalled: boolean): void {
    this.stalled = stalled;
    if (!stalled) for (const effect of this.running.values()) effect.renew();
  }

  start(id: string, deadline: Deadline, changing = false): RunningEffect {
    const effect = new RunningEffect(this, id, deadline, changing);
    this.running.set(id, effect);
    return effect;
  }

  drafts(): Record<string, Draft> {
    return Object.fromEntries([...this.running].flatMap(([id, { draft }]) => (draft ? [[id, draft]] : [])));
  }
}
