import type Phaser from 'phaser';
import type { VaultStatus } from '../../shared/vault.ts';
import type { Area } from '../art/plan.ts';
import { type CourtState, courtStore } from '../store/court.ts';
import type { Cue } from './actor.ts';
import { Ambience } from './ambience.ts';
import { Atlas } from './atlas.ts';
import { Cast } from './cast.ts';
import { Ceremony } from './ceremony.ts';
import { bindControls } from './controls.ts';
import { Dispatches } from './dispatches.ts';
import { displayOf } from './display.ts';
import { doorsOf, type Ways } from './doors.ts';
import { addElement } from './element.ts';
import { type Errand, errandsOf } from './errands.ts';
import { Exhibits } from './exhibits.ts';
import { Labels, ROOMY_SCALE } from './labels.ts';
import { Lighting } from './lighting.ts';
import { Plaques } from './plaques.ts';
import { Scenery } from './scenery.ts';
import { Usher } from './usher.ts';
import { Viewport } from './viewport.ts';
import { t } from './words.ts';

/** More scrolls than this between two frames are a burst: nobody could follow them, so the scene jumps. */
const BURST = 24;
/** From this scale on, lettering is doubled. */
const CLOSE_UP = 4;
/** What keeps its place on the screen, so that everything else must make way. */
const FIXTURES = '.palace-zoom > button, .palace-ceremony:not([hidden]), :scope > :not(.palace)';
/** The parts of the store from which the doors and the display follow. Streamed words, which change most, are not among them. */
const DOOR_SOURCES = ['stage', 'notices', 'language', 'approvals', 'questions'] as const;

/** Shows the store in the palace. Changes are noted as they come and drawn together in the next frame. */
export class Stage {
  readonly viewport = new Viewport();
  private readonly scenery: Scenery;
  private readonly ambience: Ambience;
  private readonly lighting: Lighting;
  private readonly cast: Cast;
  private readonly exhibits: Exhibits;
  private readonly usher: Usher;
  private readonly dispatches: Dispatches;
  private readonly labels: Labels;
  private readonly plaques: Plaques;
  private readonly ceremony: Ceremony;
  private readonly zoomButtons: HTMLElement[];
  private errands: Errand[] = [];
  /** The edicts that have ended since the last frame. */
  private finished: string[] = [];
  /** Where the fixtures, the plaques and the hint are on the screen. */
  private lettering: Area[] = [];
  private shown?: CourtState;
  /** How the cast is to follow the store, once it has changed. */
  private cue?: Cue = 'jump';
  private viewStale = true;
  /** The scale for which the doors were laid out. */
  private doorScale = 0;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly root: HTMLElement,
    private readonly surface: HTMLElement,
    private readonly ways: Ways,
  ) {
    // Everything stands on whole pixels already. Phaser's rounding stretches each picture by half a pixel, which is slow.
    scene.cameras.main.setRoundPixels(false);
    const atlas = new Atlas(scene);
    this.scenery = new Scenery(scene, atlas);
    this.ambience = new Ambience(atlas);
    this.lighting = new Lighting(scene);
    this.cast = new Cast(atlas);
    this.exhibits = new Exhibits(atlas, this.cast);
    this.dispatches = new Dispatches(scene, atlas, this.cast);
    const lettering = Object.assign(addElement(root, 'div', 'palace-lettering'), { ariaHidden: 'true' });
    this.plaques = new Plaques(lettering);
    this.labels = new Labels(lettering);
    this.ceremony = new Ceremony(root, (skipped) => {
      this.recast(skipped ? 'jump' : 'walk');
      this.viewChanged();
    });
    const zoom = addElement(root, 'div', 'palace-zoom');
    this.zoomButtons = [1, -1].map((steps) => {
      const button = Object.assign(addElement(zoom, 'button'), { textContent: steps > 0 ? '+' : '-' });
      button.addEventListener('click', () => {
        this.viewport.zoomBy(steps);
        this.viewChanged();
      });
      return button;
    });
    const { viewport, cast } = this;
    this.usher = new Usher({ surface, lettering, viewport, cast, ways }, () => this.viewChanged());
    bindControls(surface, viewport, this.usher);
  }

  /** Whether the next frame would differ by more than the flicker of lanterns. */
  get restless(): boolean {
    return (
      this.cue !== undefined ||
      this.viewStale ||
      this.shown !== courtStore.getState() ||
      this.dispatches.flying ||
      this.exhibits.moving ||
      this.lighting.stale ||
      this.cast.everyone.some((actor) => actor.travelling)
    );
  }

  viewChanged(): void {
    this.viewStale = true;
  }

  /** Of several cues before one frame, the most abrupt holds. */
  recast(cue: Cue): void {
    if (this.cue !== 'jump' && (cue !== 'walk' || !this.cue)) this.cue = cue;
  }

  /** `watched` is false while the scene is out of sight or motion is unwelcome. */
  note(state: CourtState, before: CourtState, watched: boolean): void {
    if (state.stage === before.stage) return;
    const { events, memorials } = state.stage;
    this.recast(watched ? (events.length ? 'walk' : 'cut') : 'jump');
    if (this.cue === 'jump') return;
    for (const event of events) {
      this.errands.push(...errandsOf(event, memorials[event.edictId ?? '']));
      if (event.type === 'edict_finished') this.finished.push(event.edictId ?? '');
      if (event.type !== 'court_opened' && event.type !== 'court_adjourned') continue;
      this.ceremony.begin(event.type === 'court_opened');
      this.viewChanged();
    }
    if (this.errands.length > BURST) this.recast('jump');
  }

  /** With reduced motion, `time` and `elapsed` stay at 0. */
  update(time: number, elapsed: number): void {
    const state = courtStore.getState();
    const jump = this.cue === 'jump';
    if (this.cast.endChores(elapsed)) this.recast('walk');
    if (this.cue) this.direct(state, this.cue);
    if (this.cue || state !== this.shown) this.write(state);
    const { scale, view } = this.viewport;
    const changed =
      this.cue || scale !== this.doorScale || DOOR_SOURCES.some((key) => state[key] !== this.shown?.[key]);
    if (changed) this.furnish(state);
    this.cue = undefined;
    this.shown = state;

    const { exhibits } = this;
    const eased = jump ? 0 : elapsed;
    const signsBefore = exhibits.signs.length;
    this.cast.update(time, elapsed, this.ceremony.underway);
    exhibits.update(time, eased, scale);
    this.dispatches.update(time, elapsed);
    const signsChanged = exhibits.signs.length !== signsBefore;
    if (changed || signsChanged) this.labels.writeLegends(exhibits.legends);
    // A hint must make way for a sign that has come.
    if (this.viewStale || signsChanged) this.aim();
    this.viewStale = false;
    this.labels.arrange(this.viewport, this.lettering, [...exhibits.areas, ...this.dispatches.areas], exhibits.signs);
    for (const actor of this.cast.everyone) actor.showSign();
    this.scenery.update(time);
    this.scenery.keepJail(this.cast.everyone, eased);
    this.lighting.update(eased, state.session.open, view);
    this.ambience.update(time, this.lighting.night);
  }

  private direct(state: CourtState, cue: Cue): void {
    const wasHeld = new Set(this.cast.everyone.filter(({ figure }) => figure.state === 'WAITING_FOR_HUMAN'));
    for (const { to, chore } of this.errands) if (chore) this.cast.actOut(to, chore);
    this.cast.direct(state, cue, this.ceremony.underway);
    const held = this.cast.everyone.find((actor) => actor.figure.state === 'WAITING_FOR_HUMAN' && !wasHeld.has(actor));
    if (held) {
      this.viewport.reveal(held.spot);
      this.viewChanged();
    } else if (!state.stage.figures.some((figure) => figure.state === 'WAITING_FOR_HUMAN') && this.viewport.goBack())
      this.viewChanged();
    if (cue === 'jump') {
      this.errands = [];
      this.dispatches.clear();
    }
    for (const errand of this.errands.splice(0)) {
      this.dispatches.send(errand);
      if (errand.mark === 'scroll' || errand.mark === 'handedEdict') this.cast.actors.get(errand.from ?? '')?.bow();
    }
  }

  private write(state: CourtState): void {
    const { highlighted, pointed, language, notices } = state;
    for (const [id, actor] of this.cast.actors) actor.ringed = highlighted.includes(id) || pointed?.figure === id;
    this.labels.write(this.cast.actors, state);
    this.scenery.shelve((notices.vault as VaultStatus | undefined)?.count ?? 0);
    if (language === this.shown?.language) return;
    this.plaques.write();
    this.surface.ariaLabel = t('palace');
    this.zoomButtons.forEach((button, index) => {
      button.ariaLabel = t(index ? 'zoomOut' : 'zoomIn');
    });
    this.viewChanged();
  }

  /** Sets out what is on display, and the doors. */
  private furnish(state: CourtState): void {
    const display = displayOf(state);
    const { doorways } = this.usher;
    this.exhibits.show(display, this.finished.splice(0));
    this.doorScale = this.viewport.scale;
    doorways.write(doorsOf(state, display, this.doorScale, (spot) => this.cast.holderOf(spot)?.figure, this.ways));
    doorways.placeButtons(this.viewport);
    this.usher.refreshHint();
  }

  /** The canvas has one pixel for each pixel of art, and the browser enlarges it: that is what makes a frame cheap. */
  private aim(): void {
    const { view, scale } = this.viewport;
    const { game, cameras } = this.scene;
    if (game.canvas.width !== view.width || game.canvas.height !== view.height)
      game.scale.resize(view.width, view.height);
    Object.assign(game.canvas.style, { width: `${view.width * scale}px`, height: `${view.height * scale}px` });
    cameras.main.setScroll(view.x, view.y);
    this.root.dataset.size = scale < ROOMY_SCALE ? 'small' : 'usual';
    this.root.style.setProperty('--dot', `${scale >= CLOSE_UP ? 2 : Math.min(1, scale)}px`);
    this.labels.forgetSizes();
    this.letter();
  }

  private letter(): void {
    const { viewport, root } = this;
    const { doorways } = this.usher;
    const corner = root.getBoundingClientRect();
    const fixtures = [...(root.parentElement?.querySelectorAll(FIXTURES) ?? [])].map((fixture) => {
      const { x, y, width, height } = fixture.getBoundingClientRect();
      return { x: x - corner.x, y: y - corner.y, width, height };
    });
    const fixed = [...fixtures, ...this.plaques.arrange(viewport, fixtures)];
    const people = [...this.cast.everyone.map(({ body }) => body), ...this.exhibits.areas];
    const hint = doorways.placeHint(
      viewport,
      [...fixed, ...this.exhibits.signs.map((area) => viewport.areaOnScreen(area))],
      people.map((area) => viewport.areaOnScreen(area)),
    );
    this.lettering = hint ? [...fixed, hint] : fixed;
    doorways.placeButtons(viewport);
  }
}
