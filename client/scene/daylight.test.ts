import { expect, test } from 'vitest';
import { lightAt } from './daylight.ts';

test('it is day at noon, night at midnight, and amber at sunrise and sunset', () => {
  expect([12, 0, 23].map(lightAt)).toEqual([0, 1, 1].map((night) => ({ night, glow: 0 })));
  expect([6.25, 18.25].map((hour) => lightAt(hour).glow)).toEqual([1, 1]);
});

test('the light never jumps from one minute to the next', () => {
  for (let minute = 0; minute < 1440; minute++) {
    const [now, next] = [lightAt(minute / 60), lightAt(((minute + 1) % 1440) / 60)];
    expect(Math.abs(now.night - next.night) + Math.abs(now.glow - next.glow)).toBeLessThan(0.03);
  }
});
