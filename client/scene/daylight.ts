/** How much of each light lies on the palace, from 0 to 1. */
export interface Light {
  night: number;
  /** The amber of a low sun. */
  glow: number;
}

/** 0 until the first hour, rising to 1 at the second. */
const ramp = (hour: number, from: number, to: number): number => Math.min(1, Math.max(0, (hour - from) / (to - from)));

/** `hour` is the time of day on the user's clock, such as 18.5. */
export function lightAt(hour: number): Light {
  return {
    night: 1 - ramp(hour, 5, 6.5) + ramp(hour, 18.25, 20),
    glow: ramp(hour, 5, 6.25) - ramp(hour, 6.25, 8) + ramp(hour, 16.5, 18.25) - ramp(hour, 18.25, 20),
  };
}

/** To the minute. */
export const hourOf = (date: Date): number => date.getHours() + date.getMinutes() / 60;
