import { addElement, setText } from './element.ts';
import { t } from './words.ts';

/** Long enough for the farthest official to arrive and bow twice. */
const CEREMONY_MS = 4800;

/** The banner that opens or adjourns the court. While it is up, officials without work line up before the throne. */
export class Ceremony {
  private readonly banner: HTMLElement;
  private readonly title: HTMLElement;
  private readonly skip: HTMLElement;
  private timer?: number;

  constructor(
    parent: HTMLElement,
    private readonly onEnd: (skipped: boolean) => void,
  ) {
    this.banner = Object.assign(addElement(parent, 'div', 'palace-ceremony'), { hidden: true });
    this.title = addElement(this.banner, 'strong');
    this.skip = addElement(this.banner, 'button');
    this.skip.addEventListener('click', () => this.end(true));
    parent.addEventListener('keydown', ({ key }) => key === 'Escape' && this.end(true));
  }

  get underway(): boolean {
    return !this.banner.hidden;
  }

  begin(open: boolean): void {
    setText(this.title, t(open ? 'opened' : 'adjourned'));
    setText(this.skip, t('skip'));
    this.banner.hidden = false;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.end(false), CEREMONY_MS);
  }

  end(skipped: boolean): void {
    if (!this.underway) return;
    clearTimeout(this.timer);
    this.banner.hidden = true;
    this.onEnd(skipped);
  }
}
