import { z } from 'zod';
import { coded } from '../../../shared/facts/index.ts';
import { topicSchema } from '../../../shared/routes/inputs.ts';

export const MAX_HATS = 100;
const MAX_TOPICS = 100;

const text = z.string();
const texts = z.array(text);
const flag = z.boolean();
const count = z.int(coded('expectedWhole')).positive(coded('expectedCount'));
const amount = z.number().positive();
const mapping = coded('expectedMapping');

const topics = z.array(topicSchema, coded('expectedTopics')).max(MAX_TOPICS);

const ignored = z.unknown().describe("Ralph's; accepted, and has no effect here.");
const ignoring = <Key extends string>(...keys: Key[]): Record<Key, z.ZodUnknown> =>
  Object.fromEntries(keys.map((key) => [key, ignored])) as Record<Key, z.ZodUnknown>;

const section = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape, mapping).partial();

const scratchpad = z
  .union([text, flag, section({ enabled: flag, path: text })], coded('expectedScratchpad'))
  .describe('A notes file in the workspace, whose end is shown to each activation.');

const gate = z
  .object(
    {
      command: z.string(coded('expectedCommand')).trim().min(1),
      topics: topics.optional().describe('The topics it holds. Default: all that do not report a failure.'),
    },
    coded('expectedGate'),
  )
  .describe('A command that must succeed before a topic is accepted. It waits for approval like any other.');

export const hatFileSchema = section({
  name: text.describe('Shown beside the official who wears the hat. Required once the files are stacked.'),
  description: text.describe('One line that tells the coordinator what the hat is for.'),
  triggers: topics.describe('Any one of these wakes the hat. A * stands for one segment.'),
  triggers_all: topics.describe('Wakes the hat once, when all of these have arrived for the same round of work.'),
  publishes: topics.describe('All that the hat may publish. With none, it is an observer.'),
  instructions: text,
  extra_instructions: texts.describe('Appended to the instructions.'),
  default_publishes: topicSchema.describe('Published when the hat ends its turn without publishing.'),
  max_activations: count.describe('Past this, the hat loses its events and <id>.exhausted is published.'),
  official: text.describe("The official who wears the hat, with that official's tools and model. Default: a clerk."),
  model: text.regex(/^[^/]+\/./, coded('expectedModel')),
  backend: z
    .union([text, z.looseObject({ type: text.optional(), command: text.optional() })], coded('expectedBackend'))
    .describe('Looked up under backends in court.yaml. Its command is never run.'),
  scratchpad,
  disallowed_tools: texts.describe("By the court's names (run_command) or Claude Code's (Bash)."),
  gate,
  concurrency: count.describe('Workers at once, when a wave wakes the hat.'),
  timeout: amount.describe('Seconds of work allowed to each worker of a wave.'),
  aggregate: z
    .object({ mode: z.literal('wait_for_all'), timeout: amount }, mapping)
    .describe('Marks the hat that collects a wave.'),
  import: text.describe("A file, relative to this one, that holds the hat's other keys."),
  ...ignoring('backend_args', 'args'),
});

const limits = {
  completion_promise: topicSchema.describe('The topic that ends the run.'),
  max_iterations: count,
  prompt_file: text.describe('A file in the workspace that hats are told to read beside the edict.'),
};

export const fileSchema = section({
  name: text,
  description: text,
  extends: z
    .union([text, texts], coded('expectedProtocols'))
    .describe('Protocols to merge under this one, hat by hat: names, or paths relative to this file.'),
  event_loop: section({
    ...limits,
    prompt: text.describe('Added to the edict as part of the objective.'),
    starting_event: topicSchema.describe('The first topic. Its payload is the edict.'),
    cancellation_promise: text.trim().describe('A topic that cancels the edict at once.'),
    required_events: topics.describe('Each must have been published before the promise is accepted.'),
    max_runtime_seconds: amount,
    max_cost_usd: amount,
    max_consecutive_failures: count,
    cooldown_delay_seconds: z.number().nonnegative(),
    persistent: flag.describe('After the promise, wait for more events instead of finishing.'),
    ...ignoring('enforce_hat_scope', 'mutation_score_warn_threshold', 'context_window_tokens'),
    ...ignoring('starting_hat', 'checkpoint_interval', 'idle_timeout_secs'),
  }),
  core: section({ guardrails: texts.describe('Rules shown to every hat.'), specs_dir: text, scratchpad }),
  cli: z.looseObject({ backend: text.optional() }, mapping),
  hats: z.record(text, hatFileSchema.nullable(), mapping).describe('By id. null removes a hat of an earlier file.'),
  events: z.record(text, section({ description: text, on_trigger: text, on_publish: text, gate }), mapping),
  memories: z.looseObject({ enabled: flag.optional() }, mapping),
  tasks: z.looseObject({ enabled: flag.optional() }, mapping),
  RObot: z.looseObject({ enabled: flag.optional(), timeout_seconds: amount.optional() }, mapping),
  project: z.never(coded('sectionMoved')),
  // The flat keys of Ralph's first format.
  ...limits,
  agent: text,
  max_runtime: amount,
  max_cost: amount,
  ...ignoring('hooks', 'skills', 'features', 'adapters', 'tui', 'verbose', '_suppress_warnings', '$schema'),
}).meta({ title: 'Vermilion protocol', description: 'A workflow of hats that are woken by topics.' });

export type ProtocolFile = z.infer<typeof fileSchema>;
export type HatFile = z.infer<typeof hatFileSchema>;

/** For editors. Unknown keys are allowed, as they are in the files themselves. */
export function jsonSchema(): Record<string, unknown> {
  return z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7' });
}
