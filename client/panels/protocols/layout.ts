import { Graph, layout } from '@dagrejs/dagre';
import type { Protocol } from '../../../shared/events/protocol.ts';
import { END, type Link, linksOf, START } from '../../../shared/protocol/graph.ts';
import { COORDINATOR, hatOf, topicsOf } from '../../../shared/protocol/topics.ts';

const HAT_WIDTHS = { least: 168, most: 240, besideName: 68, character: 8.6 };
const HAT_HEIGHT = 46;
/** The layout of more takes many seconds, and could not be read. */
const MAX_ARROWS = 200;
const TERMINAL_SIZE = { width: 76, height: 28 };
export const LABEL_LINE_HEIGHT = 14;
const LABEL_CHARACTER_WIDTH = 6.7;

interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  id: string;
  width: number;
  height: number;
}

/** All the topics that go from one box to another. */
export interface Arrow {
  from: string;
  to: string;
  topics: string[];
  path: string;
  label: Point;
}

export interface Drawing {
  width: number;
  height: number;
  boxes: Box[];
  arrows: Arrow[];
}

/** The coordinator may publish anything. Drawn are only the ways that no hat can take in its place. */
function coordinatorLinks(protocol: Protocol, links: Link[]): Link[] {
  if (!links.some(({ to }) => to === COORDINATOR)) return [];
  const entries = protocol.hats
    .filter(
      (hat) =>
        links.some((link) => link.from === START && link.to === COORDINATOR) && !links.some(({ to }) => to === hat.id),
    )
    .flatMap(({ id, triggers }) => triggers.map((topic) => ({ from: COORDINATOR, to: id, topic })));
  const canEnd = protocol.hats.some((hat) => topicsOf(protocol, hat).includes(protocol.promise));
  return canEnd ? entries : [...entries, { from: COORDINATOR, to: END, topic: protocol.promise }];
}

function sizeOf(name: string): Pick<Box, 'width' | 'height'> {
  const { least, most, besideName, character } = HAT_WIDTHS;
  const columns = name.replace(/\p{Script=Han}/gu, '  ').length;
  return { width: Math.max(least, Math.min(most, besideName + columns * character)), height: HAT_HEIGHT };
}

/** Rounds the corners between the points that the layout gives. */
function pathThrough(points: Point[]): string {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return points
    .map((point, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? 'M' : 'L'}${at(point)}`;
      return `Q${at(point)} ${at({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
    })
    .join('');
}

/** `taken` are ways that a run has gone, which the file alone does not foretell. */
export function draw(protocol: Protocol, taken: Link[]): Drawing | undefined {
  const foretold = linksOf(protocol);
  const links = [...foretold, ...coordinatorLinks(protocol, foretold), ...taken];
  const graph = new Graph().setGraph({ nodesep: 24, edgesep: 14, ranksep: 34, marginx: 8, marginy: 8 });
  const ids = new Set([
    START,
    ...links.flatMap(({ from, to }) => [from, to]),
    ...protocol.hats.map(({ id }) => id),
    END,
  ]);
  // Prefixed, because the library keeps its nodes in a plain object.
  const key = (id: string): string => `:${id}`;
  for (const id of ids)
    graph.setNode(key(id), {
      ...(id === START || id === END ? TERMINAL_SIZE : sizeOf(hatOf(protocol, id)?.name ?? '')),
    });

  const bundles = new Map<string, Pick<Arrow, 'from' | 'to' | 'topics'>>();
  for (const { from, to, topic } of links) {
    const topics = bundles.get(`${from}\n${to}`)?.topics ?? [];
    bundles.set(`${from}\n${to}`, { from, to, topics: [...new Set([...topics, topic])] });
  }
  if (bundles.size > MAX_ARROWS) return undefined;
  for (const { from, to, topics } of bundles.values()) {
    const width = Math.max(...topics.map(({ length }) => length)) * LABEL_CHARACTER_WIDTH;
    graph.setEdge(key(from), key(to), { width, height: topics.length * LABEL_LINE_HEIGHT, labelpos: 'c' });
  }
  layout(graph);

  const { width, height } = graph.graph();
  return {
    width,
    height,
    boxes: [...ids].map((id) => ({ ...graph.node(key(id)), id })),
    arrows: [...bundles.values()].map((bundle) => {
      const { points, x, y } = graph.edge(key(bundle.from), key(bundle.to));
      return { ...bundle, path: pathThrough(points), label: { x, y } };
    }),
  };
}
