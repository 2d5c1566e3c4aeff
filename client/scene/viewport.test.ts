import { expect, test } from 'vitest';
import { Viewport } from './viewport.ts';

function viewportOf(width: number, height: number, density = 1) {
  const viewport = new Viewport();
  viewport.resize(width, height, density);
  return viewport;
}

test.each([
  [1030, 740, 1, 2],
  [870, 580, 1, 2],
  [1008, 501, 1, 2],
  [1500, 920, 1, 2],
  [2100, 1200, 1, 3],
  [1030, 740, 1.25, 2],
  [390, 270, 3, 2],
  [375, 270, 2, 2],
])('a container of %i x %i at density %d starts at zoom %i', (width, height, density, zoom) => {
  expect(viewportOf(width, height, density).zoom).toBe(zoom);
});

test('zooming keeps the point under the pointer', () => {
  const viewport = viewportOf(1024, 736);
  viewport.zoomBy(1, { x: 300, y: 240 });
  expect(viewport.zoom).toBe(3);
  expect(viewport.toPalace({ x: 300, y: 240 })).toEqual({ x: 150, y: 120 });
});

test('the view goes back after showing the jail, unless the user has moved it', () => {
  const viewport = viewportOf(390, 270);
  const start = viewport.view;
  viewport.reveal({ x: 435, y: 342 });
  expect(viewport.view.y + viewport.view.height).toBeGreaterThan(342);
  viewport.goBack();
  expect(viewport.view).toEqual(start);
  viewport.reveal({ x: 435, y: 342 });
  viewport.pan(-5, 0);
  expect(viewport.goBack()).toBe(false);
});

test('panning stops at the edge and comes straight back', () => {
  const viewport = viewportOf(400, 300);
  viewport.pan(-5000, 0);
  expect(viewport.view.x).toBe(0);
  viewport.pan(10, 0);
  expect(viewport.view.x).toBe(10);
});
