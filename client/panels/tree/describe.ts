import type { Call, InputStep, Memorial, NoteStep, TurnStep } from '../../../shared/memorial.ts';
import { oneLine } from '../../../shared/summary.ts';
import { holderName, translate } from '../../i18n/words.ts';
import { gistOf } from '../../ui/gist.ts';
import type { Tone } from '../../ui/index.ts';
import { subjectOf } from '../memorial/calls.ts';
import type { TreeNode } from './layout.ts';
import { t, topicName } from './words.ts';

/** What a node says on its face. */
export interface Face {
  shape: 'head' | 'turn' | 'call' | 'aside';
  title: string;
  line: string;
  tone: Tone;
  /** Its tone in words. */
  status?: string;
  /** Whose portrait it bears. */
  official?: string;
  ms?: number;
}

const OUTCOME_TONES = { ok: 'good', error: 'bad', rejected: 'bad', unknown: 'warn' } as const;

const took = (from?: number, to?: number): number | undefined => (from && to ? to - from : undefined);

function faceOfCall(call: Call): Face {
  const face = {
    shape: 'call',
    title: call.name,
    line: subjectOf(call),
    ms: took(call.startedAt, call.endedAt),
  } as const;
  if (call.outcome) return { ...face, status: t(call.outcome), tone: OUTCOME_TONES[call.outcome] };
  const asks = call.status === 'needs_approval' || call.status === 'asking';
  return { ...face, status: t(asks ? 'waiting' : 'running'), tone: asks ? 'seal' : 'info' };
}

function faceOfTurn({ status, error, compacting, calls, text, model, at, endedAt }: TurnStep): Face {
  const face = { shape: 'turn', ms: took(at, endedAt) } as const;
  if (status === 'running') return { ...face, title: t('thinking'), line: model, tone: 'info', status: t('running') };
  if (error)
    return {
      ...face,
      title: t('modelFailed'),
      line: oneLine(translate(error.message)),
      tone: 'bad',
      status: t('error'),
    };
  const title = t(compacting ? 'compacts' : calls.length ? 'decides' : 'answers');
  return {
    ...face,
    title,
    line: gistOf(text) || [...new Set(calls.map(({ name }) => name))].join(', '),
    tone: 'plain',
  };
}

/** The court's notes are for the emperor. What a model was given is shown as it was given. */
export const textOf = ({ text }: InputStep | NoteStep): string => translate(text);

export function faceOf({ assignment, step, call }: TreeNode, memorial: Memorial): Face {
  if (!assignment)
    return { shape: 'head', title: t('edict'), line: oneLine(memorial.edict.text), tone: 'plain', official: 'emperor' };
  if (call) return faceOfCall(call);
  const { official, outcome, error, openedAt, endedAt } = assignment;
  if (!step || step.kind === 'order') {
    const failed = outcome === 'failed';
    return {
      shape: 'call',
      title: t(failed ? 'failed' : 'stopped'),
      line: oneLine(translate(error ?? '')),
      tone: failed ? 'bad' : 'warn',
    };
  }
  if (step.kind === 'turn') return faceOfTurn(step);
  const line = gistOf(textOf(step));
  if (step.kind === 'note') return { shape: 'aside', title: topicName(step.topic), line, tone: step.tone ?? 'plain' };
  if (step.from !== 'brief')
    return { shape: 'aside', title: t(step.from), line, tone: step.from === 'rework' ? 'warn' : 'plain' };
  return {
    shape: 'head',
    title: holderName(assignment),
    line,
    tone: 'plain',
    official,
    ms: took(openedAt, endedAt),
  };
}
