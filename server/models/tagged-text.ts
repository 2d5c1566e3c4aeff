const THINK_OPEN = '<think>';
const THINK_CLOSE = '</think>';

/** How many characters at the end of `text` could be the beginning of `tag`. */
function partialTagLength(text: string, tag: string): number {
  for (let length = Math.min(tag.length - 1, text.length); length > 0; length--) {
    if (text.endsWith(tag.slice(0, length))) return length;
  }
  return 0;
}

/**
 * Separates a leading `<think>` block from the reply, however the tags fall across chunks.
 * A tag later in the reply is ordinary text: the model may be writing about it.
 */
export class ThinkSplitter {
  text = '';
  thinking = '';
  private phase: 'start' | 'thinking' | 'gap' | 'reply' = 'start';
  private held = '';

  constructor(private readonly emit: (kind: 'text' | 'thinking', delta: string) => void) {}

  push(chunk: string): void {
    this.held += chunk;
    if (this.phase === 'start') this.findOpening();
    if (this.phase === 'thinking') this.findClosing();
    if (this.phase === 'gap') {
      this.held = this.held.trimStart();
      if (this.held) this.phase = 'reply';
    }
    if (this.phase === 'reply') this.release('text', this.held.length);
  }

  end(): void {
    if (this.phase === 'thinking') this.release('thinking', this.held.length);
    else if (this.held.trim()) this.release('text', this.held.length);
  }

  private findOpening(): void {
    const start = this.held.trimStart();
    if (start.startsWith(THINK_OPEN)) {
      this.held = start.slice(THINK_OPEN.length);
      this.phase = 'thinking';
    } else if (!THINK_OPEN.startsWith(start)) this.phase = 'reply';
  }

  private findClosing(): void {
    const close = this.held.indexOf(THINK_CLOSE);
    if (close < 0) {
      this.release('thinking', this.held.length - partialTagLength(this.held, THINK_CLOSE));
      return;
    }
    this.release('thinking', close);
    this.held = this.held.slice(THINK_CLOSE.length);
    this.phase = 'gap';
  }

  private release(kind: 'text' | 'thinking', length: number): void {
    if (length === 0) return;
    const delta = this.held.slice(0, length);
    this.held = this.held.slice(length);
    this[kind] += delta;
    this.emit(kind, delta);
  }
}
