import '@fontsource/fusion-pixel-12px-proportional-sc';
import './palace.css';
import Phaser from 'phaser';
import { courtStore } from '../store/court.ts';
import type { Ways } from './doors.ts';
import { addElement } from './element.ts';
import { Stage } from './stage.ts';

/** While nobody travels, the palace is drawn this seldom, which leaves the processor to the models. */
const CALM_FRAME_MS = 80;
/** After a longer gap between frames, everyone goes straight to the present. */
const LONGEST_FRAME_MS = 1500;

/**
 * Fills `container`, which must be positioned, with the palace. Its other children lie over the palace, whose lettering
 * keeps clear of them. The scene reads the store and calls `ways`, and never the server. Returns the function that removes it.
 */
export function mountScene(container: HTMLElement, ways: Ways = {}): () => void {
  const root = addElement(container, 'div', 'palace');
  const surface = Object.assign(addElement(root, 'div', 'palace-surface'), { tabIndex: 0, role: 'group' });
  const unmounted = new AbortController();
  const game = new Phaser.Game({
    // At one pixel for each pixel of art, a 2D canvas is fast with or without a GPU.
    type: Phaser.CANVAS,
    parent: surface,
    width: 1,
    height: 1,
    pixelArt: true,
    banner: false,
    autoFocus: false,
    audio: { noAudio: true },
    input: { keyboard: false, mouse: false, touch: false, gamepad: false },
    scale: { expandParent: false },
    scene: {
      create(this: Phaser.Scene): void {
        if (!unmounted.signal.aborted)
          queueMicrotask(() => run(this.game, new Stage(this, root, surface, ways), root, unmounted.signal));
      },
    },
  });
  return () => {
    unmounted.abort();
    root.remove();
    game.destroy(true);
    // Phaser destroys a game in its next step.
    if (game.isRunning) game.loop.wake();
  };
}

/** Takes the clock from Phaser, so as to draw only as often as there is something to see. */
function run(game: Phaser.Game, stage: Stage, root: HTMLElement, signal: AbortSignal): void {
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  const inSight = (): boolean => !document.hidden && stage.viewport.width > 0 && stage.viewport.height > 0;
  let request = 0;
  let drawnAt = 0;

  function frame(now: number): void {
    request = requestAnimationFrame(frame);
    const elapsed = now - drawnAt;
    const due = !stillness.matches && elapsed >= CALM_FRAME_MS;
    if (!inSight() || !(due || stage.restless)) return;
    if (elapsed > LONGEST_FRAME_MS) stage.recast('jump');
    drawnAt = now;
    if (stillness.matches) stage.update(0, 0);
    else stage.update(now, elapsed);
    game.step(now, elapsed);
    root.dataset.drawn ??= String(Math.round(performance.now()));
  }

  const resize = (): void => {
    stage.viewport.resize(root.clientWidth, root.clientHeight, devicePixelRatio);
    stage.viewChanged();
  };
  const observer = new ResizeObserver(resize);
  const unsubscribe = courtStore.subscribe((state, before) =>
    stage.note(state, before, inSight() && !stillness.matches),
  );
  const neighbours = new MutationObserver(resize);
  observer.observe(root);
  neighbours.observe(root.parentElement as HTMLElement, { childList: true });
  window.addEventListener('resize', resize, { signal });
  document.fonts.addEventListener('loadingdone', resize, { signal });
  stillness.addEventListener('change', () => stage.recast('jump'), { signal });
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    observer.disconnect();
    neighbours.disconnect();
    unsubscribe();
  });
  game.loop.sleep();
  resize();
  frame(performance.now());
}
