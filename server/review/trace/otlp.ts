import { hash } from 'node:crypto';
import { inEnglish, type Sentence } from '../../../shared/facts/index.ts';
import type { Assignment, Call, Memorial, Step, TurnStep } from '../../../shared/memorial.ts';
import { oneLine } from '../../../shared/summary.ts';
import { packageVersion } from '../../package.ts';

type Attributes = Record<string, string | number | undefined>;

interface Span {
  /** Unique within the memorial. */
  key: string;
  parent?: string;
  name: string;
  kind?: number;
  start: number;
  end: number | undefined;
  attributes: Attributes;
  error?: Sentence;
  events?: { at: number; name: string; attributes: Attributes }[];
}

// Enum values of opentelemetry/proto/trace/v1/trace.proto.
const KIND = { internal: 1, client: 3 };
const STATUS_ERROR = 2;
const EDICT = 'edict';

/** OTLP's JSON writes 64-bit integers as decimal strings. */
const nanoseconds = (ms: number): string => `${BigInt(ms) * 1_000_000n}`;

function keyValues(attributes: Attributes): object[] {
  return Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return [{ key, value: typeof value === 'string' ? { stringValue: value } : { intValue: String(value) } }];
  });
}

function callSpan(call: Call, step: Step, assignment: Assignment): Span {
  return {
    key: call.id,
    parent: assignment.id,
    name: `execute_tool ${call.name}`,
    start: call.approval?.at ?? call.question?.at ?? call.startedAt ?? call.endedAt ?? step.at,
    end: call.endedAt,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': call.name,
      'gen_ai.tool.call.id': call.id,
      'vermilion.risk': call.risk,
      'vermilion.approval': call.approval?.decision,
      'error.type': call.outcome === 'ok' ? undefined : call.outcome,
    },
    error: call.outcome && call.outcome !== 'ok' ? call.output : undefined,
  };
}

function turnSpan(turn: TurnStep, assignment: Assignment): Span {
  const [provider, ...rest] = turn.model.split('/');
  const model = rest.join('/') || turn.model;
  return {
    key: turn.event,
    parent: assignment.id,
    name: `chat ${model}`,
    kind: KIND.client,
    start: turn.at,
    end: turn.endedAt,
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': provider,
      'gen_ai.request.model': model,
      'gen_ai.usage.input_tokens': turn.usage?.inputTokens,
      'gen_ai.usage.output_tokens': turn.usage?.outputTokens,
      'error.type': turn.error?.kind,
    },
    error: turn.error?.message,
  };
}

function assignmentSpans(assignment: Assignment): Span[] {
  const { id, official, steps } = assignment;
  const own: Span = {
    key: id,
    parent: assignment.call ?? assignment.handedBy ?? assignment.parent ?? EDICT,
    name: `invoke_agent ${official}`,
    start: assignment.openedAt,
    end: assignment.endedAt,
    attributes: {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': official,
      'vermilion.brief': oneLine(assignment.brief),
      'vermilion.purpose': assignment.purpose,
      'vermilion.outcome': assignment.outcome,
    },
    error: assignment.error,
    events: steps.flatMap((step) =>
      step.kind === 'note'
        ? [{ at: step.at, name: step.topic, attributes: { 'vermilion.text': oneLine(inEnglish(step.text)) } }]
        : [],
    ),
  };
  const turns = steps.flatMap((step) => (step.kind === 'turn' ? [turnSpan(step, assignment)] : []));
  const calls = steps.flatMap((step) =>
    'calls' in step ? step.calls.map((call) => callSpan(call, step, assignment)) : [],
  );
  return [own, ...turns, ...calls];
}

/** The memorial as one trace: an OTLP/JSON request with the GenAI attribute names. Exporting it again gives the same ids. */
export function otlpTrace(memorial: Memorial): object {
  const { id, status, issues, edict } = memorial;
  const idOf = (key: string, length: number): string => hash('sha256', `${id}/${key}`).slice(0, length);
  const root: Span = {
    key: EDICT,
    name: EDICT,
    start: memorial.issuedAt,
    end: undefined,
    attributes: { 'gen_ai.conversation.id': id, 'vermilion.status': status, 'vermilion.brief': oneLine(edict.text) },
    error: issues[0],
  };
  const spans = [root, ...Object.values(memorial.assignments).flatMap(assignmentSpans)].map((span) => ({
    traceId: idOf('trace', 32),
    spanId: idOf(span.key, 16),
    parentSpanId: span.parent && idOf(span.parent, 16),
    name: span.name,
    kind: span.kind ?? KIND.internal,
    startTimeUnixNano: nanoseconds(span.start),
    // What is still going on ends, in the export, with the latest event.
    endTimeUnixNano: nanoseconds(span.end ?? memorial.updatedAt),
    attributes: keyValues(span.attributes),
    events: span.events?.map(({ at, name, attributes }) => ({
      timeUnixNano: nanoseconds(at),
      name,
      attributes: keyValues(attributes),
    })),
    status: span.error === undefined ? {} : { code: STATUS_ERROR, message: oneLine(inEnglish(span.error)) },
  }));
  const resource = { attributes: keyValues({ 'service.name': 'vermilion', 'service.version': packageVersion() }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: 'vermilion' }, spans }] }] };
}
