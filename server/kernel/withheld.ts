import { eraser, mapText } from '../../shared/events/erase.ts';
import { assignmentOf, type Call, type Memorial, type Step } from '../../shared/memorial.ts';
import { isWithheld } from '../../shared/withheld.ts';

/** That it was made, so that it is not made twice, and whatever of its result cannot come from the memory. */
function outline(memorial: Memorial, { name, outcome, output, question, approval, child }: Call): string {
  // A part that ended afterwards was told before it reported.
  const reported = child && !isWithheld(memorial, assignmentOf(memorial, child).lastEvent);
  const kept = outcome === 'ok' && (question || reported) ? output : approval?.comment;
  return `${name}: ${outcome}${kept ? `, ${JSON.stringify(kept)}` : ''}`;
}

function withoutSavedTexts({ vault }: Memorial, step: Step): Step {
  const texts = vault?.withheld?.flatMap((withholding) => withholding.texts) ?? [];
  if (step.kind !== 'turn' || texts.length === 0 || step.calls.length === 0) return step;
  const erase = eraser(texts);
  return { ...step, calls: step.calls.map((call) => ({ ...call, args: mapText(call.args, erase) })) };
}

/**
 * The step as a model may see it. Of a withheld stretch there remain the task, the emperor's words and pictures, what
 * the court says only once, and an outline of each turn.
 */
export function asShown(memorial: Memorial, step: Step): Step | undefined {
  if (!isWithheld(memorial, step.event)) return withoutSavedTexts(memorial, step);
  if (step.kind === 'input')
    return step.from === 'brief' || step.from === 'emperor' || step.key || step.parts ? step : undefined;
  if (step.kind !== 'turn' || step.status !== 'done' || step.compacting) return undefined;
  const calls = step.calls.map((call) => outline(memorial, call)).join('; ');
  const text = calls ? `[Your turn is left out. ${calls}]` : '[Your answer is left out.]';
  return { kind: 'input', from: 'context', event: step.event, at: step.at, text };
}
