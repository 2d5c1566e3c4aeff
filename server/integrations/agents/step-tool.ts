import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { fact } from '../../../shared/facts/index.ts';
import type { CallPlace, RunningTool } from '../../kernel/ports.ts';
import type { Audience } from './audience.ts';
import type { Seat } from './seat.ts';
import { type Step, TOOLS_BY_KIND } from './steps.ts';

const STEP_TIMEOUT_MS = 60 * 60_000;
const FILE_KINDS = ['edit', 'move', 'delete'];

/**
 * The tool that stands for one step of an agent. It does nothing itself: it passes on the emperor's approval, if the
 * agent asked for one, and waits for the agent's result.
 */
export function stepTool(place: CallPlace, seat: Seat | undefined): RunningTool<unknown> {
  const audience = seat?.audience;
  const { call } = place;
  const { asks } = call.carry as { asks: boolean };
  const find = (): [Audience, Step] => {
    const step = audience?.steps.get(call.ref);
    if (audience && step) return [audience, step];
    throw new Error(`The agent was restarted ${asks ? 'before this ran' : 'before it reported a result'}.`);
  };
  const asSent = JSON.parse(JSON.stringify(call.args));
  return {
    name: call.name,
    description: 'A step of an outside agent.',
    schema: z
      .unknown()
      .refine(
        (args) => isDeepStrictEqual(JSON.parse(JSON.stringify(args)), asSent),
        "An outside agent's call cannot be edited. Reject it and say what you want instead.",
      ),
    risk: 'high',
    changing: asks,
    timeoutMs: () => STEP_TIMEOUT_MS,
    async assess() {
      const [{ tools }, step] = find();
      const needed = TOOLS_BY_KIND[step.kind];
      if (!asks) return { risk: needed ? 'medium' : 'low' };
      if (needed && !tools.some(({ name }) => needed.includes(name))) {
        throw new Error(`This official may not do that: they lack the tool ${needed[0]}.`);
      }
      // What it does to files is judged when its draft is sealed. It has the network, though.
      if (seat?.drafts && FILE_KINDS.includes(step.kind)) return { risk: 'medium' };
      const preview = { ...(await step.preview()), warning: fact(seat?.sandbox ? 'agentConfined' : 'outsideAgent') };
      return { risk: 'high', reason: fact('agentAsks', { text: step.info.title ?? step.kind }), preview };
    },
    async run(_args, _place, { signal }) {
      const [held, step] = find();
      if (!asks) return held.outcome(step, signal);
      await seat?.wake();
      if (!step.decide('allow')) throw new Error('The agent offered no way to allow this just once.');
      return held.outcome(step, signal);
    },
  };
}
