import type { Point } from '../art/plan.ts';
import type { Viewport } from './viewport.ts';

const KEY_STEP = 48;
const DRAG_STARTS = 5;
const WHEEL_STEP = 100;
const PINCH_STEP = 1.35;

export interface Listener {
  /** The pointer is at a point of the container, or has left it. */
  point(at: Point | undefined, clicked: boolean): void;
  readonly takesFiles: boolean;
  /** Files are dragged over a point of the container, or have left it. */
  carry(at: Point | undefined): void;
  drop(at: Point, files: File[]): void;
  viewChanged(): void;
}

/** Mouse, touch, keyboard and dragged files. The listeners go when the element does. */
export function bindControls(surface: HTMLElement, viewport: Viewport, listener: Listener): void {
  const pointers = new Map<number, Point>();
  let dragged = 0;
  let pinchSpan = 0;
  let wheeled = 0;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  function pinch(a: Point, b: Point): void {
    const span = Math.hypot(a.x - b.x, a.y - b.y);
    pinchSpan ||= span;
    if (span < pinchSpan * PINCH_STEP && span > pinchSpan / PINCH_STEP) return;
    viewport.zoomBy(span > pinchSpan ? 1 : -1, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
    pinchSpan = span;
  }

  surface.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    dragged = pointers.size > 1 ? DRAG_STARTS : 0;
    pinchSpan = 0;
  });
  surface.addEventListener('pointermove', (event) => {
    const [at, before] = [pointOf(event), pointers.get(event.pointerId)];
    if (!before) return listener.point(at, false);
    pointers.set(event.pointerId, at);
    dragged += Math.hypot(at.x - before.x, at.y - before.y);
    const [first, second] = pointers.values();
    if (first && second) pinch(first, second);
    else viewport.pan(before.x - at.x, before.y - at.y);
    listener.viewChanged();
  });
  for (const type of ['pointerup', 'pointercancel'] as const)
    surface.addEventListener(type, (event) => pointers.delete(event.pointerId));
  // Not on `pointerup`: the click of a tap comes after that, and would land on whatever the door had opened.
  surface.addEventListener('click', (event) => {
    // A key's click is the button's own, and a double click is one action.
    if (event.detail === 1 && dragged < DRAG_STARTS) listener.point(pointOf(event), true);
  });
  surface.addEventListener('pointerleave', () => listener.point(undefined, false));

  const takes = (event: DragEvent): boolean =>
    listener.takesFiles && Boolean(event.dataTransfer?.types.includes('Files'));
  surface.addEventListener('dragover', (event) => {
    if (!takes(event)) return;
    event.preventDefault();
    listener.carry(pointOf(event));
  });
  surface.addEventListener('dragleave', ({ relatedTarget }) => {
    if (!surface.contains(relatedTarget as Node | null)) listener.carry(undefined);
  });
  surface.addEventListener('drop', (event) => {
    if (!takes(event)) return;
    event.preventDefault();
    listener.drop(pointOf(event), [...(event.dataTransfer?.files ?? [])]);
  });

  surface.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad comes as small turns of the wheel with Control held.
      wheeled += event.deltaY * (event.ctrlKey ? 4 : 1);
      if (Math.abs(wheeled) < WHEEL_STEP) return;
      viewport.zoomBy(-Math.sign(wheeled), pointOf(event));
      wheeled = 0;
      listener.viewChanged();
    },
    { passive: false },
  );

  const keys: Record<string, () => void> = {
    ArrowLeft: () => viewport.pan(-KEY_STEP, 0),
    ArrowRight: () => viewport.pan(KEY_STEP, 0),
    ArrowUp: () => viewport.pan(0, -KEY_STEP),
    ArrowDown: () => viewport.pan(0, KEY_STEP),
    '+': () => viewport.zoomBy(1),
    '=': () => viewport.zoomBy(1),
    '-': () => viewport.zoomBy(-1),
    '0': () => viewport.reset(),
  };
  surface.addEventListener('keydown', (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
    listener.viewChanged();
  });
}
