/// <reference lib="es2024.string" />
import { picturesIn } from '../kernel/pictures.ts';
import type { Message } from '../kernel/ports.ts';

/**
 * The history as strict servers want it: roles alternate, no message is empty, call ids are unique, arguments are
 * objects, and no text ends in half a surrogate pair. What another model wanted back is left out.
 * Earlier messages come out the same on every turn, which keeps provider caches warm.
 */
export function tidyHistory(messages: readonly Message[], model: string): Message[] {
  const tidy: Message[] = [];
  const refs = new Set<string>();
  for (const message of messages) {
    const text = message.text.toWellFormed();
    const previous = tidy.at(-1);
    if (message.role === 'user') {
      if (previous?.role !== 'user') tidy.push({ ...message, text });
      else {
        previous.text += `\n\n${text}`;
        previous.pictures = [...picturesIn(previous), ...picturesIn(message)];
      }
      continue;
    }
    if (message.calls.length === 0 && text.trim() === '') continue;
    const own = message.model === model;
    const calls = message.calls.map((call) => {
      let ref = own ? call.ref : '';
      // Nine letters and digits suit the strictest server, Mistral's.
      for (let n = refs.size; !ref || refs.has(ref); n++) ref = `call${String(n).padStart(5, '0')}`;
      refs.add(ref);
      const args = typeof call.args === 'object' && call.args && !Array.isArray(call.args) ? call.args : {};
      return { ...call, ref, args, carry: own ? call.carry : undefined, output: call.output.toWellFormed() };
    });
    tidy.push(own ? { ...message, text, calls } : { role: 'assistant', model: message.model, text, calls });
  }
  return tidy;
}

/**
 * Where a cache should end: after the instructions, where the previous prompt ended, and at the end of this one.
 * Writing to a cache costs extra, so a call that is never continued marks only the instructions.
 */
export function cachedTurns<Turn extends { role: string }>(turns: Turn[], continued: boolean): Turn[] {
  const lastReply = turns.findLastIndex(({ role }) => role === 'assistant');
  return turns.filter((_, at) => at === 0 || (continued && (at === lastReply - 1 || at === turns.length - 1)));
}
