import { z } from 'zod';
import { argsOf, latestTurn } from '../../../shared/memorial.ts';
import { CATEGORY_REACH, FACT_CATEGORIES } from '../../../shared/vault.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Hooks } from '../../kernel/ports.ts';

const MOST_FACTS = 5;

/** What the model is shown. `save_memory` checks each fact, so that a bad one cannot hold up the answer. */
export const REMEMBER = {
  type: 'array',
  description: 'Lasting facts or preferences that the user mentioned in passing',
  items: {
    type: 'object',
    properties: {
      text: { type: 'string' },
      category: { type: 'string', enum: FACT_CATEGORIES, description: CATEGORY_REACH },
      replaces: { type: 'string', description: 'Id of a memory it outdates' },
      always: { type: 'boolean', description: 'Their order for every task' },
    },
    required: ['text', 'category'],
  },
};

const proposing = z.object({ remember: z.unknown() });

/** Has each fact that came with an answer saved by a call of its own, which meets the rules and survives a crash. */
export function lastingHooks(kernel: Handle, tool: string): Hooks {
  return {
    name: 'lasting',
    reviews(place): boolean {
      const call = latestTurn(place.assignment)?.calls.find(({ name, outcome }) => name === tool && outcome === 'ok');
      if (!call) return false;
      const facts = [proposing.safeParse(argsOf(call)).data?.remember].flat().filter(Boolean).slice(0, MOST_FACTS);
      return facts.some((fact, i) => {
        const args = { category: 'project', ...(typeof fact === 'object' ? fact : { text: fact }) };
        return kernel.order(place, `remember ${call.id} ${i}`, { name: 'save_memory', args }).status !== 'finished';
      });
    },
  };
}
