import type { Figure } from '../../shared/presence.ts';
import { type Area, AXIS, HALL, type Point } from '../art/plan.ts';
import { figureName } from '../i18n/words.ts';
import type { CourtState } from '../store/court.ts';
import type { Actor } from './actor.ts';
import { addElement, setText } from './element.ts';
import { Layout, overlap } from './layout.ts';
import type { Viewport } from './viewport.ts';
import { t } from './words.ts';

type Size = Pick<Area, 'width' | 'height'>;

const BUBBLE_LETTERS = 40;
const NAME_LETTERS = 16;
/** Below this scale a bubble would hide a whole room, and only the busy are named. */
export const ROOMY_SCALE = 1.5;
const FIRST_SERVED = ['WAITING_FOR_HUMAN', 'ERROR', 'ACTING', 'THINKING', 'WAITING', 'IDLE', 'SLEEPING'];

/** Chinese letters are twice as wide as Latin ones. */
const breadthOf = (letter: string): number => (letter > '\u2e7f' ? 2 : 1);

/** As many letters from the start as fit in `room` Latin ones. */
function fitting(letters: string[], room: number): string[] {
  let used = 0;
  return letters.filter((letter) => {
    used += breadthOf(letter);
    return used <= room;
  });
}

/** The end of a draft, without its Markdown marks, cut to fit a bubble. */
export function latestWords(draft: string): string {
  const letters = [
    ...draft
      .slice(-BUBBLE_LETTERS * 4)
      .replace(/[*#`|>]|:?-{2,}:?/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  const kept = fitting(letters.toReversed(), BUBBLE_LETTERS).reverse();
  return kept.length === letters.length ? kept.join('') : `...${kept.join('').replace(/^[!-~]{0,12} /, '')}`;
}

function nameOf(figure: Figure): string {
  const letters = [...figureName(figure)];
  const kept = fitting(letters, NAME_LETTERS);
  return kept.join('') + (kept.length < letters.length ? '…' : '');
}

/** A bubble leans over the nearest walk, so as to hide neither a room nor the throne, and ducks under a plaque. */
function bubblePlaces({ walker }: Actor, head: Point, size: Size): Area[] {
  const leansEast = walker.x < AXIS === Math.abs(walker.x - AXIS) > HALL.width / 2;
  return (leansEast ? [0.08, 0.5, 0.92] : [0.92, 0.5, 0.08]).flatMap((share) =>
    [6, -4].map((lift) => ({ ...size, x: head.x - size.width * share, y: head.y - size.height - lift })),
  );
}

/** An element that is measured only after its text has changed, and moved only when its place has. */
class Floater {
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

interface Label {
  tag: Floater;
  name: HTMLElement;
  caption: HTMLElement;
  bubble: Floater;
}

/** Names and bubbles. They are text over the canvas, so they stay sharp and small at any zoom. */
export class Labels {
  private readonly layer: HTMLElement;
  private readonly labels = new Map<Actor, Label>();

  constructor(layer: HTMLElement) {
    this.layer = layer;
  }

  /** Call when the font or its size has changed. */
  forgetSizes(): void {
    for (const { tag, bubble } of this.labels.values()) tag.size = bubble.size = undefined;
  }

  write(actors: ReadonlyMap<string, Actor>, state: CourtState): void {
    for (const [actor, { tag, bubble }] of this.labels) {
      if (actors.get(actor.figure.id) === actor) continue;
      tag.element.remove();
      bubble.element.remove();
      this.labels.delete(actor);
    }
    for (const actor of actors.values()) {
      const { figure, conduct } = actor;
      const { tag, name, caption, bubble } = this.labels.get(actor) ?? this.add(actor);
      const count = figure.duties.length > 1 ? ` (${figure.duties.length} ${t('tasks')})` : '';
      if (setText(name, nameOf(figure))) tag.size = undefined;
      if (setText(caption, conduct.caption ? t(conduct.caption) + count : '')) tag.size = undefined;
      if (tag.element.dataset.state !== figure.state) tag.element.dataset.state = figure.state;
      tag.element.classList.toggle('ringed', actor.ringed);
      const draft = figure.state === 'THINKING' ? state.drafts[figure.duties[0]?.stream ?? ''] : undefined;
      if (setText(bubble.element, latestWords(draft?.text ?? '') || latestWords(draft?.thinking ?? '')))
        bubble.size = undefined;
    }
  }

  private add(actor: Actor): Label {
    const tag = new Floater(this.layer, 'palace-tag');
    tag.element.dataset.figure = actor.figure.id;
    const label = {
      tag,
      name: addElement(tag.element, 'span'),
      caption: addElement(tag.element, 'b'),
      bubble: new Floater(this.layer, 'palace-bubble'),
    };
    this.labels.set(actor, label);
    return label;
  }

  arrange(viewport: Viewport, plaques: readonly Area[]): void {
    const { scale, width, height } = viewport;
    const roomy = scale >= ROOMY_SCALE;
    const layout = new Layout(width, height);
    const urgency = ({ figure }: Actor): number => FIRST_SERVED.indexOf(figure.state);
    const queue = [...this.labels]
      .sort(([a], [b]) => urgency(a) - urgency(b))
      .map(([actor, label]) => {
        const head = viewport.toScreen(actor.head);
        const feet = head.y + (Math.round(actor.walker.y) - actor.head.y) * scale;
        const seen = head.x > 0 && head.x < width && feet > 0 && head.y < height - 16 * scale;
        return { actor, ...label, head, feet, seen, tagSize: label.tag.measure(), bubbleSize: label.bubble.measure() };
      });

    for (const plaque of plaques) layout.reserve(plaque);
    const faces = queue.map(({ head, feet }) => ({
      x: head.x - 4 * scale,
      y: Math.min(head.y + 9 * scale, feet - 10 * scale),
      width: 8 * scale,
      height: 6 * scale,
    }));
    for (const face of faces) layout.reserve(face);

    for (const { actor, tag, tagSize, head, feet, seen } of queue) {
      const y = feet + (2 + (actor.travelling ? 0 : (actor.spot.front ?? 0))) * scale;
      const x = head.x - tagSize.width / 2;
      const wishes = [
        [0, 0],
        [0, -0.25],
        [0, -0.5],
        [-0.35, 0],
        [0.35, 0],
        [0, -1],
        [0, 1],
      ] as const;
      const wanted =
        seen &&
        (actor.ringed || actor.figure.duties.length > 0 || (roomy && !actor.travelling && actor.pose !== 'bowUp'));
      tag.moveTo(
        wanted
          ? layout.place(
              wishes.map(([across, down]) => ({
                ...tagSize,
                x: x + across * tagSize.width,
                y: y + down * (tagSize.height + 3),
              })),
            )
          : undefined,
      );
    }
    for (const { actor, bubble, bubbleSize, head, seen } of queue) {
      const wishes = bubblePlaces(actor, head, bubbleSize);
      const area = seen && roomy && bubble.element.textContent ? layout.place(wishes) : undefined;
      const sign = { x: head.x - 5 * scale, y: head.y - 14 * scale, width: 10 * scale, height: 10 * scale };
      const urgent = urgency(actor) < FIRST_SERVED.indexOf('ACTING');
      actor.signless = area !== undefined || (!urgent && faces.some((face) => overlap(face, sign)));
      bubble.moveTo(area);
      if (area) bubble.element.style.setProperty('--tail', `${Math.round(head.x - area.x)}px`);
    }
  }
}
