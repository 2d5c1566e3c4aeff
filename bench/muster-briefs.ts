import { readFileSync } from 'node:fs';
import type { Tier } from '../shared/events/core.ts';
import type { Need } from '../shared/muster.ts';

export interface LabelledBrief {
  text: string;
  tier: Tier;
  needs: Need[];
  /** Needs that the brief rules out, or that a misleading word suggests. A need in neither list is not judged. */
  not_needs: Need[];
}

export const TUNING = new URL('briefs/tuning.jsonl', import.meta.url);
export const HELD_OUT = new URL('briefs/held-out.jsonl', import.meta.url);

/** Reads a JSON array, or one brief to a line. */
export function readBriefs(file: URL | string): LabelledBrief[] {
  const text = readFileSync(file, 'utf8').trim();
  return text.startsWith('[') ? JSON.parse(text) : text.split('\n').map((line) => JSON.parse(line));
}
