import { type Area, AXIS, HALL, type Point } from '../art/plan.ts';
import { figureName } from '../i18n/words.ts';
import type { CourtState } from '../store/court.ts';
import type { Actor } from './actor.ts';
import { clipped, latestWords } from './clipping.ts';
import { setText } from './element.ts';
import { Floater, type Size, Tag } from './floater.ts';
import { areaAt, Layout, overlap } from './layout.ts';
import type { Viewport } from './viewport.ts';
import { t } from './words.ts';

/** Below this scale a bubble would hide a whole room, and only the busy are named. */
export const ROOMY_SCALE = 1.5;
const FIRST_SERVED = ['WAITING_FOR_HUMAN', 'ERROR', 'ACTING', 'THINKING', 'WAITING', 'IDLE', 'SLEEPING'];

const urgency = ({ figure }: Actor): number => FIRST_SERVED.indexOf(figure.state);

/** Where a tag may go, from best to worst, in its own widths across and heights down. */
// biome-ignore format: pairs read best in a row
const TAG_SHIFTS = [[0, 0], [0, -0.25], [0, -0.5], [-0.35, 0], [0.35, 0], [0, -1], [0, 1], [-0.62, -1], [0.62, -1]] as const;

function tagPlaces({ x, y }: Point, size: Size): Area[] {
  return TAG_SHIFTS.map(([across, down]) => ({
    ...size,
    x: x + (across - 0.5) * size.width,
    y: y + down * (size.height + 3),
  }));
}

/** A bubble leans over the nearest walk, so as to hide neither a room nor the throne, and ducks under a plaque. */
function bubblePlaces({ walker }: Actor, head: Point, size: Size): Area[] {
  const leansEast = walker.x < AXIS === Math.abs(walker.x - AXIS) > HALL.width / 2;
  return (leansEast ? [0.08, 0.5, 0.92] : [0.92, 0.5, 0.08]).flatMap((share) =>
    [6, -4].map((lift) => ({ ...size, x: head.x - size.width * share, y: head.y - size.height - lift })),
  );
}

function faceOf({ head, walker }: Actor): Area {
  return { x: head.x - 4, y: Math.min(head.y + 9, Math.round(walker.y) - 10), width: 8, height: 6 };
}

/**
 * Puts an actor's sign overhead or, where that place is taken, beside the head. Tells where it is on the screen. Only an
 * urgent one may hide a face, or steps aside for one of the signs `hung`. One that finds no room is left out.
 */
function hangSign(
  actor: Actor,
  viewport: Viewport,
  lettering: readonly Area[],
  faces: readonly Area[],
  hung: readonly Area[],
): Area | undefined {
  const { head, signSize: size } = actor;
  const urgent = urgency(actor) < FIRST_SERVED.indexOf('ACTING');
  const hidesFace =
    !urgent && faces.some((face) => overlap(face, { x: head.x - 4, y: head.y - 13, width: 8, height: 8 }));
  if (!size || hidesFace) return undefined;
  const aside = 7 + (size.width >> 1);
  for (const [across, down] of [
    [0, 3],
    [0, 7],
    [0, 11],
    [aside, 22],
    [-aside, 22],
  ] as const) {
    const at = { x: head.x + across, y: head.y + down };
    const area = viewport.areaOnScreen(areaAt(at, size));
    if (lettering.some((other) => overlap(area, other))) continue;
    if (hung.some((other) => overlap(area, other))) {
      if (urgent) continue;
      return undefined;
    }
    actor.signAt = at;
    return area;
  }
  return undefined;
}

const LEGEND_KINDS = ['draft', 'file', 'server'] as const;

/** What is written under something on display. */
export interface Legend {
  kind: (typeof LEGEND_KINDS)[number];
  name: string;
  caption: string;
  at: Point;
}

/** Names and bubbles, and the room for signs. They are text over the canvas, so they stay sharp and small at any zoom. */
export class Labels {
  private readonly labels = new Map<Actor, { tag: Tag; bubble: Floater }>();
  private readonly legends = new Map<Legend['kind'], { tag: Tag; at?: Point }>();

  constructor(private readonly layer: HTMLElement) {
    for (const kind of LEGEND_KINDS) {
      const tag = new Tag(layer, 'palace-legend');
      tag.element.dataset.kind = kind;
      this.legends.set(kind, { tag });
    }
  }

  /** Call when the font or its size has changed. */
  forgetSizes(): void {
    for (const { tag, bubble } of this.labels.values()) tag.size = bubble.size = undefined;
    for (const { tag } of this.legends.values()) tag.size = undefined;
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
      const { tag, bubble } = this.labels.get(actor) ?? this.add(actor);
      const count = figure.duties.length > 1 ? ` (${figure.duties.length} ${t('tasks')})` : '';
      tag.write(clipped(figureName(figure)), conduct.caption ? t(conduct.caption) + count : '');
      if (tag.element.dataset.state !== figure.state) tag.element.dataset.state = figure.state;
      tag.element.classList.toggle('ringed', actor.ringed);
      const draft = figure.state === 'THINKING' ? state.drafts[figure.duties[0]?.stream ?? ''] : undefined;
      if (setText(bubble.element, latestWords(draft?.text ?? '') || latestWords(draft?.thinking ?? '')))
        bubble.size = undefined;
    }
  }

  writeLegends(legends: readonly Legend[]): void {
    for (const [kind, shown] of this.legends) {
      const legend = legends.find((each) => each.kind === kind);
      shown.tag.write(legend?.name ?? '', legend?.caption ?? '');
      shown.at = legend?.at;
    }
  }

  private add(actor: Actor): { tag: Tag; bubble: Floater } {
    const label = { tag: new Tag(this.layer, 'palace-tag'), bubble: new Floater(this.layer, 'palace-bubble') };
    label.tag.element.dataset.figure = actor.figure.id;
    this.labels.set(actor, label);
    return label;
  }

  /** `lettering` is on the screen already. `sights` and `standingSigns` are parts of the palace that must stay in plain view. */
  arrange(
    viewport: Viewport,
    lettering: readonly Area[],
    sights: readonly Area[],
    standingSigns: readonly Area[],
  ): void {
    const { scale, width, height } = viewport;
    const roomy = scale >= ROOMY_SCALE;
    const faces = [...this.labels.keys()].map(faceOf);
    const signs = standingSigns.map((area) => viewport.areaOnScreen(area));
    const queue = [...this.labels]
      .sort(([a], [b]) => urgency(a) - urgency(b))
      .map(([actor, label]) => {
        const head = viewport.toScreen(actor.head);
        const feet = head.y + (Math.round(actor.walker.y) - actor.head.y) * scale;
        const seen = head.x > 0 && head.x < width && feet > 0 && head.y < height - 16 * scale;
        const sign = hangSign(actor, viewport, lettering, faces, signs);
        if (sign) signs.push(sign);
        const [tagSize, bubbleSize] = [label.tag.measure(), label.bubble.measure()];
        return { actor, ...label, head, feet, seen, sign, tagSize, bubbleSize };
      });
    const layout = new Layout(viewport, [
      ...lettering,
      ...[...sights, ...faces].map((area) => viewport.areaOnScreen(area)),
      ...signs,
    ]);

    for (const { actor, tag, tagSize, head, feet, seen } of queue) {
      const y = feet + (2 + (actor.travelling ? 0 : (actor.spot.front ?? 0))) * scale;
      const wanted =
        seen &&
        (actor.ringed || actor.figure.duties.length > 0 || (roomy && !actor.travelling && actor.pose !== 'bowUp'));
      tag.moveTo(wanted ? layout.place(tagPlaces({ x: head.x, y }, tagSize)) : undefined);
    }
    for (const { tag, at } of this.legends.values()) {
      const { x, y } = at ? viewport.toScreen(at) : { x: 0, y: 0 };
      const seen = x > 0 && x < width && y > 0 && y < height;
      tag.moveTo(seen ? layout.place(tagPlaces({ x, y: y + 3 }, tag.measure())) : undefined);
    }
    for (const { actor, bubble, bubbleSize, head, seen, sign } of queue) {
      const speaks = seen && roomy && bubble.element.textContent;
      const area = speaks ? layout.place(bubblePlaces(actor, head, bubbleSize), sign) : undefined;
      bubble.moveTo(area);
      if (!area) continue;
      actor.signAt = undefined;
      bubble.element.style.setProperty('--tail', `${Math.round(head.x - area.x)}px`);
    }
  }
}
