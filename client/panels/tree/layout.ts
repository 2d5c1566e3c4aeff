import type { Assignment, Call, Memorial, Step } from '../../../shared/memorial.ts';
import { groupBy } from '../../../shared/values.ts';

export interface TreeNode {
  /** Its part of the address: `edict`, a step `a2.3`, a call `a2.3.0`, or `a2.end` for how an assignment broke off. */
  id: string;
  lane: number;
  row: number;
  assignment?: Assignment;
  step?: Step;
  call?: Call;
}

export interface TreeEdge {
  from: TreeNode;
  to: TreeNode;
  /** A `report` returns from an assignment to the one that waited for it. */
  kind: 'next' | 'branch' | 'report';
}

export interface Tree {
  /** In reading order. */
  nodes: TreeNode[];
  edges: TreeEdge[];
  lanes: number;
  rows: number;
}

/** The first free lane to the right of what was placed, and the first free row below it. */
interface Reach {
  lane: number;
  row: number;
}

/** Assignments that overlapped in time, which are drawn side by side. */
function wavesOf(assignments: Assignment[]): Assignment[][] {
  const waves: Assignment[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const assignment of assignments) {
    if (assignment.openedAt >= end) waves.push([]);
    waves.at(-1)?.push(assignment);
    end = Math.max(end, assignment.endedAt ?? Number.POSITIVE_INFINITY);
  }
  return waves;
}

/** The index of the parent's step that an assignment hangs from. */
function anchorOf(child: Assignment, parent: Assignment): number {
  if (child.call) return Number(child.call.split('.')[1]);
  return Math.max(
    0,
    parent.steps.findLastIndex(({ at }) => at <= child.openedAt),
  );
}

/** Time runs downward. Each assignment keeps to one lane, and those that it opens stand to its right. */
export function layOut(memorial: Memorial): Tree {
  const edict: TreeNode = { id: 'edict', lane: 0, row: 0 };
  const nodes = [edict];
  const edges: TreeEdge[] = [];
  const children = groupBy(Object.values(memorial.assignments), (assignment) => {
    const parent = memorial.assignments[assignment.parent ?? ''];
    return parent ? `${parent.id}.${anchorOf(assignment, parent)}` : edict.id;
  });

  /** Each wave follows from the one before it. */
  function branch(key: string, origin: TreeNode, firstLane: number, firstRow: number): Reach & { ends: TreeNode[] } {
    const reach = { lane: firstLane, row: firstRow, ends: [] as TreeNode[] };
    for (const wave of wavesOf(children.get(key) ?? [])) {
      const { row, ends } = reach;
      const from = ends[0] ?? origin;
      let lane = firstLane;
      reach.ends = [];
      for (const child of wave) {
        const placed = place(child, lane, row);
        edges.push({ from, to: placed.first, kind: 'branch' });
        if (child === wave[0])
          for (const end of ends.slice(1)) edges.push({ from: end, to: placed.first, kind: 'branch' });
        if (child.outcome) reach.ends.push(placed.last);
        lane = placed.lane;
        reach.row = Math.max(reach.row, placed.row);
      }
      reach.lane = Math.max(reach.lane, lane);
    }
    return reach;
  }

  function place(assignment: Assignment, lane: number, firstRow: number): Reach & { first: TreeNode; last: TreeNode } {
    const own: TreeNode[] = [];
    const free = { lane: lane + 1, row: firstRow };
    let reports: TreeNode[] = [];
    const add = (id: string, step?: Step, call?: Call): void => {
      const to = { id, lane, row: free.row++, assignment, step, call };
      const from = own.at(-1);
      if (from) edges.push({ from, to, kind: 'next' });
      for (const end of reports) edges.push({ from: end, to, kind: 'report' });
      reports = [];
      own.push(to);
      nodes.push(to);
    };
    for (const [index, step] of assignment.steps.entries()) {
      const id = `${assignment.id}.${index}`;
      if (step.kind !== 'order') add(id, step);
      // A call that opened an assignment is drawn as that assignment.
      for (const call of 'calls' in step ? step.calls : []) if (!call.child || call.approval) add(call.id, step, call);
      if (!children.has(id)) continue;
      const reach = branch(id, own.at(-1) as TreeNode, lane + 1, free.row);
      Object.assign(free, { lane: Math.max(free.lane, reach.lane), row: reach.row });
      reports = reach.ends;
    }
    if (assignment.outcome && assignment.outcome !== 'done') add(`${assignment.id}.end`);
    return { first: own[0] as TreeNode, last: own.at(-1) as TreeNode, ...free };
  }

  const { lane, row } = branch(edict.id, edict, 0, 1);
  return { nodes, edges, lanes: Math.max(1, lane), rows: row };
}
