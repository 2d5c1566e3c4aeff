/** The corner of the window from which the store's `pointed` is measured. */
export function stageOrigin(): { x: number; y: number } {
  return document.querySelector('.stage')?.getBoundingClientRect() ?? { x: 0, y: 0 };
}
