import { isWithin } from '../../shared/changes.ts';
import type { Memorial } from '../../shared/memorial.ts';

export interface Delivery {
  edictId: string;
  /** The official who brought it. */
  from: string;
  paths: string[];
}

export const lastSaid = ({ conversation }: Memorial, kind: 'edict' | 'reply'): number =>
  conversation.findLast((remark) => remark.kind === kind)?.at ?? 0;

/** One command can change 50,000 files, and a finished memorial stays the same object until it changes. */
const deliveries = new WeakMap<Memorial, Delivery>();

/** Of the files that the edict wrote and that stand, those that the answer names or, if it names none, all. */
function deliveryOf(memorial: Memorial): Delivery {
  const known = deliveries.get(memorial);
  if (known) return known;
  const { id, files, outcome, assignments, root = '' } = memorial;
  const own = files.filter(
    ({ path, undone, unattributed }) => !undone && (!unattributed || outcome?.files.includes(path)),
  );
  const standing = new Map(own.map(({ path, after }) => [path, after]));
  const written = [...standing].flatMap(([path, after]) => (after === null ? [] : path));
  const named = outcome?.files.length ? outcome.files : ['.'];
  const paths = [...new Set(named.flatMap((name) => written.filter((path) => isWithin(path, name))))];
  const delivery = { edictId: id, from: assignments[root]?.official ?? 'chancellor', paths };
  deliveries.set(memorial, delivery);
  return delivery;
}

/** The files of the edict that delivered last. */
export function latestDelivery(memorials: Memorial[]): Delivery | undefined {
  return memorials
    .filter(({ status }) => status === 'completed' || status === 'completed_with_issues')
    .sort((a, b) => lastSaid(b, 'reply') - lastSaid(a, 'reply'))
    .map(deliveryOf)
    .find(({ paths }) => paths.length > 0);
}
