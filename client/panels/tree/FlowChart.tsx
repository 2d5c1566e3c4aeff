import { type KeyboardEvent, memo, type ReactElement, use, useEffect, useLayoutEffect, useState } from 'react';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { formatDuration } from '../../i18n/format.ts';
import { href, redirect } from '../../store/route.ts';
import { useFollowEnd } from '../../ui/hooks.ts';
import { Button, Portrait } from '../../ui/index.ts';
import { PlaceContext } from '../memorial/place.ts';
import { type Face, faceOf } from './describe.ts';
import type { Tree, TreeEdge, TreeNode } from './layout.ts';
import { t } from './words.ts';

const NODE = { narrowest: 152, widest: 280, height: 42 };
const LANE_GAP = 14;
const ROW_PITCH = 58;
const MARGIN = 12;
/** A tree with more lanes takes the scene's room too. */
const LANES_BESIDE_SCENE = 3;
/** Only the rows in sight are drawn, and this many more on each side, so that Tab always finds the next one. */
const SPARE_ROWS = 6;

const leftOf = (node: TreeNode, nodeWidth: number): number => MARGIN + node.lane * (nodeWidth + LANE_GAP);
const topOf = (node: TreeNode): number => MARGIN + node.row * ROW_PITCH;

function pathOf({ from, to, kind }: TreeEdge, nodeWidth: number): string {
  const [x, y] = [leftOf(from, nodeWidth) + nodeWidth / 2, topOf(from) + NODE.height];
  const [toX, toY] = [leftOf(to, nodeWidth) + nodeWidth / 2, topOf(to)];
  if (kind === 'report') return `M${x} ${y}V${toY + NODE.height / 2}H${toX + nodeWidth / 2 + 1}m5-4-5 4 5 4`;
  return `M${x} ${y}V${toY - 10}H${toX}V${toY - 1}m-4-5 4 5 4-5`;
}

interface NodeProps extends Face {
  address: string;
  figure: string;
  left: number;
  top: number;
  width: number;
  chosen: boolean;
}

const NodeLink = memo(function NodeLink({
  address,
  figure,
  left,
  top,
  width,
  chosen,
  ...face
}: NodeProps): ReactElement {
  return (
    <a
      className={`node ${face.shape} tone-${face.tone}`}
      href={address}
      title={face.line}
      style={{ left, top, width, height: NODE.height }}
      aria-current={chosen ? 'step' : undefined}
    >
      {face.official && <Portrait official={face.official} figure={figure} />}
      <strong className="clip">{face.title}</strong>
      {face.status && <span className="sr-only">{face.status}</span>}
      {face.ms !== undefined && <time>{formatDuration(face.ms)}</time>}
      <span className="node-line clip">{face.line}</span>
    </a>
  );
});

interface FlowChartProps {
  memorial: Memorial;
  tree: Tree;
  chosen?: TreeNode;
}

export function FlowChart({ memorial, tree, chosen }: FlowChartProps): ReactElement {
  const { base } = use(PlaceContext);
  const box = useFollowEnd<HTMLElement>(isLive(memorial.status) && !chosen);
  const [sight, setSight] = useState({ top: 0, width: 0, height: 0 });
  const [fitted, setFitted] = useState(false);
  const room = Math.floor((sight.width - 2 * MARGIN + LANE_GAP) / tree.lanes) - LANE_GAP;
  const nodeWidth = Math.max(NODE.narrowest, Math.min(NODE.widest, room));
  const width = 2 * MARGIN + tree.lanes * (nodeWidth + LANE_GAP) - LANE_GAP;
  const height = 2 * MARGIN + (tree.rows - 1) * ROW_PITCH + NODE.height;
  const tooWide = sight.width > 0 && width > sight.width;
  const zoom = fitted && tooWide ? sight.width / width : 1;
  const chosenId = chosen?.id;

  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const measure = (): void =>
      setSight({ top: element.scrollTop, width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [box]);

  useEffect(() => {
    const link = chosenId && box.current?.querySelector<HTMLElement>('[aria-current]');
    if (!link) return;
    link.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (box.current?.contains(document.activeElement)) link.focus();
  }, [box, chosenId]);

  function move(event: KeyboardEvent): void {
    const at = chosen ? tree.nodes.indexOf(chosen) : -1;
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: tree.nodes.length - 1 };
    const node = tree.nodes[moves[event.key] ?? -1];
    if (!node) return;
    event.preventDefault();
    // The link that has the focus may leave the drawn rows.
    box.current?.focus();
    redirect(...base, 'tree', node.id);
  }

  const firstRow = sight.top / zoom / ROW_PITCH - SPARE_ROWS;
  const lastRow = (sight.top + sight.height) / zoom / ROW_PITCH + SPARE_ROWS;
  const nodes = tree.nodes.filter((node) => node === chosen || (node.row >= firstRow && node.row <= lastRow));
  const edges = tree.edges.filter(({ from, to }) => to.row >= firstRow && from.row <= lastRow);
  const paths = (reports: boolean): string =>
    edges.flatMap((edge) => ((edge.kind === 'report') === reports ? pathOf(edge, nodeWidth) : [])).join('');
  return (
    <div className="sheet frame paper" data-broad={tree.lanes > LANES_BESIDE_SCENE}>
      <nav ref={box} className="flow-chart" aria-label={t('tree')} tabIndex={-1} onKeyDown={move}>
        <div className="flow-canvas" style={{ width, height, zoom }}>
          <svg aria-hidden="true">
            <path d={paths(false)} />
            <path d={paths(true)} className="report" />
          </svg>
          {nodes.map((node) => (
            <NodeLink
              key={node.id}
              address={href(...base, 'tree', node.id)}
              figure={`${memorial.id}/${node.assignment?.id}`}
              left={leftOf(node, nodeWidth)}
              width={nodeWidth}
              top={topOf(node)}
              chosen={node === chosen}
              {...faceOf(node, memorial)}
            />
          ))}
        </div>
      </nav>
      {tooWide && (
        <Button
          className="flow-fit"
          small
          icon="widen"
          label={t('fit')}
          aria-pressed={fitted}
          onClick={() => setFitted(!fitted)}
        />
      )}
    </div>
  );
}
