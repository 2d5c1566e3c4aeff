import type { Area } from '../art/plan.ts';
import { clipped } from './clipping.ts';
import type { Door, Hint } from './doors.ts';
import { addElement } from './element.ts';
import { Tag } from './floater.ts';
import { Layout } from './layout.ts';
import { grown, LEAST_TARGET } from './targets.ts';
import type { Viewport } from './viewport.ts';
import { t } from './words.ts';

/** A room is higher than this, and has its hint under the eaves. */
const ROOM_HEIGHT = 60;
const EAVES = 22;
/** Between a hint and its door, in CSS pixels. */
const MARGIN = 7;

function cover(element: HTMLElement, { x, y, width, height }: Area): void {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

/** An unseen button over each door, for the keyboard and screen readers, and the hint for the one that is pointed at. */
export class Doorways {
  doors: Door[] = [];
  private readonly layer: HTMLElement;
  private readonly buttons = new Map<string, HTMLElement>();
  private readonly frame: HTMLElement;
  private readonly tag: Tag;
  private hint?: Hint;

  constructor(
    surface: HTMLElement,
    lettering: HTMLElement,
    private readonly onFocus: (door?: Door) => void,
  ) {
    this.layer = addElement(surface, 'div', 'palace-doors');
    this.frame = Object.assign(addElement(surface, 'div', 'palace-frame'), { hidden: true });
    this.tag = new Tag(lettering, 'palace-hint');
  }

  door(id: string | undefined): Door | undefined {
    return this.doors.find((door) => door.id === id);
  }

  write(doors: Door[]): void {
    this.doors = doors;
    for (const [id, button] of this.buttons) if (!this.door(id) && this.buttons.delete(id)) button.remove();
    doors.forEach((door, index) => {
      const button = this.buttons.get(door.id) ?? this.add(door.id, index);
      const label = t('door', { name: door.name, action: door.action });
      if (button.ariaLabel !== label) button.ariaLabel = label;
    });
  }

  private add(id: string, index: number): HTMLElement {
    const button = this.layer.insertBefore(document.createElement('button'), this.layer.children[index] ?? null);
    // A pointer's click is the surface's to place, since an official may stand in the door.
    button.addEventListener('click', ({ detail }) => detail === 0 && this.door(id)?.enter());
    button.addEventListener('focus', () => button.matches(':focus-visible') && this.onFocus(this.door(id)));
    button.addEventListener('blur', () => this.onFocus());
    this.buttons.set(id, button);
    return button;
  }

  /** Tells whether the hint has changed. */
  show(hint: Hint | undefined): boolean {
    const key = (of?: Hint): string => JSON.stringify([of?.area, of?.name, of?.action]);
    if (key(hint) === key(this.hint)) return false;
    this.hint = hint;
    return true;
  }

  placeButtons(viewport: Viewport): void {
    for (const { id, area } of this.doors)
      cover(this.buttons.get(id) as HTMLElement, grown(viewport.areaOnScreen(area), LEAST_TARGET));
  }

  /** Tells where the hint is on the screen. It keeps off `lettering` and, if it can, off `people`. */
  placeHint(viewport: Viewport, lettering: readonly Area[], people: readonly Area[]): Area | undefined {
    const { hint, tag } = this;
    this.frame.hidden = !hint;
    tag.write(clipped(hint?.name ?? '', 24), hint?.action ?? '');
    tag.size = undefined;
    if (!hint) return void tag.moveTo(undefined);
    const door = viewport.areaOnScreen(hint.area);
    cover(this.frame, door);
    const size = tag.measure();
    const [above, below] = [door.y - size.height - MARGIN, door.y + door.height + MARGIN];
    const inside = [door.y + EAVES * viewport.scale + 2, below - size.height - 2 * MARGIN];
    const heights = hint.area.height > ROOM_HEIGHT ? [...inside, above, below] : [below, above, ...inside];
    const wishes = [...heights, below + size.height, above - size.height, viewport.height / 2].map((y) => ({
      ...size,
      x: door.x + (door.width - size.width) / 2,
      y,
    }));
    const area =
      new Layout(viewport, [...lettering, ...people]).place(wishes.slice(0, 2)) ??
      new Layout(viewport, lettering).place(wishes);
    tag.moveTo(area);
    return area;
  }
}
