import { z } from 'zod';
import type { Fact, Sentence } from '../facts/index.ts';

// Every string in an event is one of these. `tests/kernel/erasure.test.ts` fails on a bare `z.string()` or `z.unknown()`.

/** Words of a user, a model or a tool, or a sentence that may quote them. Erasure reaches into it. */
export const text = z.string();
/** An id, a name, a path or a hash, by which something is found again. Erasure leaves it as it is. */
export const id = z.string();
/** Any JSON, such as a call's arguments. Every string in it is text. */
export const json = z.unknown();
/** A whole event, whose own schema says what is text. */
export const nestedEvent = z.unknown();
export const factSchema: z.ZodType<Fact> = z.object({
  code: id,
  params: z.record(
    id,
    z.lazy(() => z.union([text, z.number(), factSchema, z.array(z.union([text, factSchema]))])),
  ),
});
/** What the court says, as a code whose parameters are text; or the words of someone else. */
export const sentence: z.ZodType<Sentence> = z.union([text, factSchema]);
