import { type ReactElement, useId, useMemo } from 'react';
import type { Protocol } from '../../../shared/events/protocol.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { CLERK } from '../../../shared/officials.ts';
import { END, type Link, START } from '../../../shared/protocol/graph.ts';
import { COORDINATOR, gatesOn, hatOf, matches, topicsOf } from '../../../shared/protocol/topics.ts';
import { shipped } from '../../i18n/shipped.ts';
import { officialName } from '../../i18n/words.ts';
import { Portrait } from '../../ui/index.ts';
import { type Arrow, type Box, draw, LABEL_LINE_HEIGHT } from './layout.ts';
import { type Light, lightOf, liveWays, nameOf, takenWays } from './lights.ts';
import { t } from './words.ts';
import './protocols.css';

/** Below this the words cannot be read, and the graph scrolls instead. */
const SMALLEST_SCALE = 0.7;

function traitsOf(protocol: Protocol, id: string, official: string): string {
  const hat = hatOf(protocol, id);
  const topics = hat ? topicsOf(protocol, hat) : [];
  const traits = [
    hat && hat.triggersAll.length > 0 && t('join'),
    hat && hat.concurrency > 1 && t('workers', { n: hat.concurrency }),
    hat && topics.length === 0 && t('observer'),
    topics.some((topic) => gatesOn(protocol, id, topic).length > 0) && t('gated'),
  ].filter(Boolean);
  return traits.join(' · ') || officialName(official);
}

function HatBox({ protocol, box, light }: { protocol: Protocol; box: Box; light?: Light }): ReactElement {
  const { id, x, y, width, height } = box;
  const hat = hatOf(protocol, id);
  const official = id === COORDINATOR ? 'chancellor' : (hat?.official ?? CLERK);
  const awaited = light?.awaited.length ? t('awaiting', { topics: light.awaited.join(', ') }) : undefined;
  return (
    <foreignObject x={x - width / 2} y={y - height / 2} width={width} height={height}>
      <div
        className="protocol-hat"
        data-hat={id}
        data-state={light && (light.state ?? (light.activations > 0 ? 'visited' : 'unvisited'))}
        title={[nameOf(protocol, id), shipped(hat?.description ?? ''), awaited].filter(Boolean).join('\n')}
      >
        <Portrait official={official} figure={id} />
        <span className="grow">
          <strong className="clip">{nameOf(protocol, id)}</strong>
          <small className="clip">{light?.state ? t(light.state) : traitsOf(protocol, id, official)}</small>
        </span>
        {light && light.activations > 0 && <span className="protocol-count">×{light.activations}</span>}
      </div>
    </foreignObject>
  );
}

function Terminal({ protocol, box, lit }: { protocol: Protocol; box: Box; lit: boolean }): ReactElement {
  const { id, x, y, width, height } = box;
  return (
    <g className="protocol-terminal" data-hat={id} data-lit={lit}>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={height / 2} />
      <text x={x} y={y}>
        {nameOf(protocol, id)}
      </text>
    </g>
  );
}

/** With a memorial, the graph is lit by its run. */
export function ProtocolGraph({ protocol, memorial }: { protocol: Protocol; memorial?: Memorial }): ReactElement {
  const markers = useId();
  const run = memorial?.protocol;
  // As text, so that the layout is worked out again only when a new way has been taken.
  const takenText = JSON.stringify(run ? takenWays(run) : []);
  const taken = useMemo((): Link[] => JSON.parse(takenText), [takenText]);
  const drawing = useMemo(() => draw(protocol, taken), [protocol, taken]);
  if (!drawing) return <p className="note">{t('tooLarge')}</p>;
  const { width, height, boxes, arrows } = drawing;
  const live = memorial && run ? liveWays(memorial, run) : [];

  function stateOf({ from, to }: Arrow, topic = '*'): string {
    const isOn = (way: Link): boolean => way.from === from && way.to === to && matches(topic, way.topic);
    return live.some(isOn) ? 'live' : taken.some(isOn) ? 'taken' : run ? 'untaken' : 'plain';
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section className="protocol-graph" aria-label={t('graph', { name: protocol.name })} tabIndex={0}>
      <svg viewBox={`0 0 ${width} ${height}`} style={{ maxWidth: width, minWidth: width * SMALLEST_SCALE }}>
        <title>{t('graph', { name: protocol.name })}</title>
        {['plain', 'untaken', 'taken', 'live'].map((state) => (
          <marker
            key={state}
            id={markers + state}
            data-way={state}
            viewBox="0 0 8 8"
            refX={8}
            refY={4}
            markerWidth={8}
            markerHeight={8}
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path className="protocol-tip" d="M0 0L8 4L0 8z" />
          </marker>
        ))}
        {arrows.map((arrow) => (
          <path
            key={arrow.path}
            className="protocol-way"
            data-way={stateOf(arrow)}
            d={arrow.path}
            markerEnd={`url(#${markers}${stateOf(arrow)})`}
          />
        ))}
        {arrows.flatMap((arrow) =>
          arrow.topics.map((topic, line) => (
            <text
              key={arrow.path + topic}
              className="protocol-topic"
              data-way={stateOf(arrow, topic)}
              x={arrow.label.x}
              y={arrow.label.y + (line - (arrow.topics.length - 1) / 2) * LABEL_LINE_HEIGHT}
            >
              {topic}
            </text>
          )),
        )}
        {boxes.map((box) =>
          box.id === START || box.id === END ? (
            <Terminal
              key={box.id}
              protocol={protocol}
              box={box}
              lit={taken.some(({ from, to }) => from === box.id || to === box.id)}
            />
          ) : (
            <HatBox
              key={box.id}
              protocol={protocol}
              box={box}
              light={memorial && run && lightOf(memorial, run, box.id)}
            />
          ),
        )}
      </svg>
    </section>
  );
}
