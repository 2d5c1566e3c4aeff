import { inEnglish } from './facts/index.ts';
import { callsOf } from './inspect.ts';
import { type Assignment, argsOf, type Memorial } from './memorial.ts';
import { lastJudgement } from './review.ts';
import { oneLine } from './summary.ts';

const DEEDS_TOLD = 12;

/** A plain answer after rework may tell only of the mending, so the answers that it mends go with it. */
export function wholeAnswer({ sentBack = [], answer }: Assignment): string {
  const earlier = sentBack.filter((report) => !answer.includes(report));
  return [...new Set(earlier), answer].join('\n\n---\n\n');
}

function deedsOf(assignment: Assignment): string[] {
  const deeds = callsOf(assignment)
    .filter(({ changing, outcome, ref, id }) => changing && outcome === 'ok' && assignment.orders[ref] !== id)
    .map((call) => `- ${call.name} ${oneLine(JSON.stringify(argsOf(call)))}`);
  return deeds.length > 0 ? ['What they did still stands:', ...deeds.slice(-DEEDS_TOLD)] : [];
}

function notesOn(memorial: Memorial, assignment: Assignment): string[] {
  const { stated, doubts = [] } = assignment;
  const judgement = lastJudgement(memorial, assignment);
  return [
    stated && stated.status !== 'done' ? `Outcome: ${stated.status}. Left: ${stated.left}` : '',
    stated?.files.length ? `Files delivered: ${stated.files.join(', ')}` : '',
    ...doubts.map((doubt) => inEnglish(doubt)),
    judgement?.outcome === 'unjudged' ? `Not reviewed. ${inEnglish(judgement.feedback)}` : '',
  ].filter(Boolean);
}

/** What the one who waits for an ended assignment is told. */
export function reportOf(memorial: Memorial, assignment: Assignment): string {
  const { official, outcome, error } = assignment;
  const answer = wholeAnswer(assignment);
  if (outcome === 'done') return [answer, ...notesOn(memorial, assignment).map((note) => `(${note})`)].join('\n\n');
  const last = answer ? [`Their last report:\n${answer}`] : [];
  return [`${official} did not finish: ${inEnglish(error)}`, ...deedsOf(assignment), ...last].join('\n');
}
