import { CLERK } from '../../shared/officials.ts';
import type { Point } from '../art/plan.ts';
import { courtStore } from '../store/court.ts';
import type { Actor } from './actor.ts';
import type { Cast } from './cast.ts';
import type { Listener } from './controls.ts';
import { type Door, doorAt, dropHint, type Hint, type Ways } from './doors.ts';
import { Doorways } from './doorways.ts';
import { FINGER_TARGET, LEAST_TARGET } from './targets.ts';
import type { Viewport } from './viewport.ts';

/** Follows the pointer, the focus and dragged files, and leads them to an official or through a door. */
export class Usher implements Listener {
  readonly doorways: Doorways;
  private readonly surface: HTMLElement;
  private readonly viewport: Viewport;
  private readonly cast: Cast;
  private readonly ways: Ways;
  private hovered?: string;
  private focused?: string;
  /** Where files are being dragged, in the palace. */
  private carried?: Point;

  constructor(
    parts: { surface: HTMLElement; lettering: HTMLElement; viewport: Viewport; cast: Cast; ways: Ways },
    readonly viewChanged: () => void,
  ) {
    this.surface = parts.surface;
    this.viewport = parts.viewport;
    this.cast = parts.cast;
    this.ways = parts.ways;
    this.doorways = new Doorways(parts.surface, parts.lettering, (door) => this.focus(door));
  }

  get takesFiles(): boolean {
    return this.ways.edict !== undefined;
  }

  /** Call when the doors have changed too. */
  refreshHint(): void {
    const hint = this.carried
      ? dropHint(this.recipient(this.carried))
      : this.doorways.door(this.hovered ?? this.focused);
    if (this.doorways.show(hint)) this.viewChanged();
  }

  point(at: Point | undefined, clicked: boolean): void {
    const { pointed } = courtStore.getState();
    const { actor, door: found } = at ? this.targetAt(this.viewport.toPalace(at)) : {};
    // A click beside an official's card only puts the card away.
    const door = pointed?.pinned ? undefined : found;
    this.hovered = clicked ? undefined : door?.id;
    this.refreshHint();
    this.surface.classList.toggle('pointing', (actor ?? door) !== undefined);
    if (!clicked && (pointed?.pinned || pointed?.figure === actor?.figure.id)) return;
    courtStore.setState({ pointed: actor && at ? { figure: actor.figure.id, ...at, pinned: clicked } : null });
    if (clicked) door?.enter();
  }

  carry(at: Point | undefined): void {
    this.carried = at && this.viewport.toPalace(at);
    this.refreshHint();
  }

  drop(at: Point, files: File[]): void {
    this.carry(undefined);
    if (files.length > 0) this.ways.edict?.(files, this.recipient(this.viewport.toPalace(at))?.official);
  }

  /** An official comes before the door that they stand in, and a hit before a near miss. */
  private targetAt(place: Point): { actor?: Actor; door?: Door } {
    for (const size of [LEAST_TARGET, FINGER_TARGET]) {
      const side = size / this.viewport.scale;
      const actor = this.cast.at(place, 0) ?? this.cast.at(place, side);
      if (actor) return { actor };
      const door = doorAt(this.doorways.doors, place, side);
      if (door) return { door };
    }
    return {};
  }

  /** A clerk takes no edicts. */
  private recipient(place: Point): { area: Hint['area']; official: string } | undefined {
    const { actor, door } = this.targetAt(place);
    if (actor)
      return actor.figure.official === CLERK ? undefined : { area: actor.body, official: actor.figure.official };
    return door?.official ? { area: door.area, official: door.official } : undefined;
  }

  private focus(door: Door | undefined): void {
    this.focused = door?.id;
    if (door) {
      this.hovered = undefined;
      this.viewport.bringIn(door.area);
    }
    this.refreshHint();
  }
}
