import type { Area } from '../art/plan.ts';
import { addElement, setText } from './element.ts';

export type Size = Pick<Area, 'width' | 'height'>;

/** An element that is measured only after its text has changed, and moved only when its place has. */
export class Floater {
  readonly element: HTMLElement;
  size?: Size;
  private transform = '';

  constructor(parent: HTMLElement, className: string) {
    this.element = addElement(parent, 'div', className);
    this.element.style.visibility = 'hidden';
  }

  measure(): Size {
    this.size ??= { width: this.element.offsetWidth, height: this.element.offsetHeight };
    return this.size;
  }

  moveTo(area: Area | undefined): void {
    const transform = area ? `translate(${area.x}px,${area.y}px)` : '';
    if (transform !== this.transform)
      Object.assign(this.element.style, { transform, visibility: area ? '' : 'hidden' });
    this.transform = transform;
  }
}

/** A name, with a word or two about it. */
export class Tag extends Floater {
  private readonly name = addElement(this.element, 'span');
  private readonly caption = addElement(this.element, 'b');

  write(name: string, caption: string): void {
    if (setText(this.name, name)) this.size = undefined;
    if (setText(this.caption, caption)) this.size = undefined;
  }
}
