import type { Pixels } from '../pixels.ts';
import { FURNITURE } from './furniture.ts';
import { GARDEN_PROPS } from './garden.ts';
import { GATE_PROPS } from './gate.ts';
import { HALL_PROPS } from './hall.ts';
import { INSTRUMENTS } from './instruments.ts';
import { JAIL_PROPS } from './jail.ts';
import { JUSTICE_PROPS } from './justice.ts';
import { LIBRARY_PROPS } from './library.ts';
import { PERSONNEL_PROPS } from './personnel.ts';
import type { Prop } from './prop.ts';
import { REVENUE_PROPS } from './revenue.ts';
import { RITES_PROPS } from './rites.ts';
import { WAR_PROPS } from './war.ts';
import { WORKS_PROPS } from './works.ts';

const ALL = {
  ...FURNITURE,
  ...HALL_PROPS,
  ...REVENUE_PROPS,
  ...WAR_PROPS,
  ...RITES_PROPS,
  ...JUSTICE_PROPS,
  ...PERSONNEL_PROPS,
  ...WORKS_PROPS,
  ...LIBRARY_PROPS,
  ...JAIL_PROPS,
  ...GARDEN_PROPS,
  ...GATE_PROPS,
  ...INSTRUMENTS,
};

export type PropName = keyof typeof ALL;
export const PROPS: Record<PropName, Prop> = ALL;

const stills = new Map<PropName, Pixels>();

/** A prop's first frame, drawn once. */
export function stillOf(name: PropName): Pixels {
  const still = stills.get(name) ?? PROPS[name].draw(0);
  stills.set(name, still);
  return still;
}
