import type { Draft } from '../../../shared/wire.ts';
import type { Effect } from '../../kernel/ports.ts';

/** How much had been said and thought at some moment. */
export type Mark = Record<keyof Draft, number>;

const CHANNELS = ['thinking', 'text'] as const;

/** What an agent says and thinks, cut into turns. It may run ahead of the turn that is being recorded. */
export class Speech {
  private readonly untaken: Draft = { text: '', thinking: '' };
  private readonly taken: Mark = { text: 0, thinking: 0 };
  private effect?: Effect;

  add(channel: keyof Draft, text: string): void {
    this.untaken[channel] += text;
    this.effect?.stream(channel, text);
  }

  mark(): Mark {
    const { taken, untaken } = this;
    return { text: taken.text + untaken.text.length, thinking: taken.thinking + untaken.thinking.length };
  }

  showIn(effect: Effect): void {
    this.effect = effect;
    for (const channel of CHANNELS) effect.stream(channel, this.untaken[channel]);
  }

  /** What was said before a new prompt is no part of the answer to it, and is kept as thinking. */
  setAside(): void {
    const { text, thinking } = this.take([]);
    if (text || thinking) this.untaken.thinking = `${thinking}\n\n${text}\n\n`;
  }

  /** The words up to the last of the marks; with none, all of them. */
  take(marks: readonly Mark[]): Draft {
    const draft = { ...this.untaken };
    for (const channel of CHANNELS) {
      const end = Math.max(0, ...marks.map((mark) => mark[channel] - this.taken[channel]));
      if (marks.length > 0) draft[channel] = draft[channel].slice(0, end);
      this.untaken[channel] = this.untaken[channel].slice(draft[channel].length);
      this.taken[channel] += draft[channel].length;
    }
    return { text: draft.text.trim(), thinking: draft.thinking.trim() };
  }
}
