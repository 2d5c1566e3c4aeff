import { z } from 'zod';
import { id, sentence, text } from './strings.ts';

const texts = z.array(text);
const ids = z.array(id);
const assignment = id;

const hatSchema = z.object({
  id,
  name: text,
  description: text,
  triggers: ids,
  triggersAll: ids,
  publishes: ids,
  instructions: text,
  defaultPublishes: id.optional(),
  maxActivations: z.number().optional(),
  backend: id.optional(),
  official: id.optional(),
  model: id.optional(),
  scratchpad: id.optional(),
  /** By the court's names. */
  disallowedTools: ids,
  concurrency: z.number(),
  timeoutSeconds: z.number(),
  aggregates: z.boolean(),
});

/** Without `hat`, it holds whoever publishes; without `topics`, it holds every topic that does not report a failure. */
const gateSchema = z.object({ command: text, hat: id.optional(), topics: ids.optional() });

/** A stack of protocol files, merged and with every default filled in. */
export const protocolSchema = z.object({
  name: id,
  description: text,
  prompt: text.optional(),
  promptFile: id.optional(),
  start: id,
  promise: id,
  cancellation: id.optional(),
  required: ids,
  maxIterations: z.number(),
  maxRuntimeSeconds: z.number(),
  maxCostUsd: z.number().optional(),
  maxFailures: z.number(),
  cooldownSeconds: z.number(),
  humanTimeoutSeconds: z.number().optional(),
  persistent: z.boolean(),
  tasks: z.boolean(),
  memories: z.boolean(),
  guardrails: texts,
  specsDir: id.optional(),
  scratchpad: id.optional(),
  backend: id.optional(),
  topics: z.array(z.object({ topic: id, meaning: text, onTrigger: text, onPublish: text })),
  gates: z.array(gateSchema),
  hats: z.array(hatSchema),
});

const taskSchema = z.object({
  id,
  title: text,
  description: text.optional(),
  key: id.optional(),
  status: z.enum(['open', 'in_progress', 'closed', 'failed']),
  priority: z.number(),
  blocked_by: ids,
  created: id,
  started: id.optional(),
  closed: id.optional(),
});

const messageSchema = z.object({ topic: id, payload: text });

const endingSchema = z.object({
  reason: z.enum([
    'completed',
    'cancelled',
    'max_iterations',
    'max_runtime',
    'max_cost',
    'consecutive_failures',
    'loop_stale',
  ]),
  /** The reply of a completed run, or why another one ended. */
  text: sentence,
});

export const protocolEvents = {
  /** `ignored` tells of what the files say to no effect, such as a misspelt key. */
  protocol_started: z.object({ protocol: protocolSchema, ignored: z.array(sentence) }),
  /** `publications` are the positions, in order of publishing, of the events that woke the hat. */
  hat_activated: z.object({ assignment, hat: id, publications: z.array(z.number()) }),
  /** The hat is past `max_activations` and loses what waits for it. */
  hat_exhausted: z.object({ hat: id }),
  /** What a hat wants published when its assignment ends. */
  topics_proposed: z.object({ assignment, call: id, messages: z.array(messageSchema), wave: z.boolean().optional() }),
  topic_refused: z.object({ assignment, topic: id, reason: text }),
  topic_published: messageSchema.extend({
    /** Absent when the emperor or the court published it. */
    assignment: assignment.optional(),
    /** The hats that take it; none for a topic that is only put on record. */
    takers: ids,
    wave: z.object({ index: z.number(), total: z.number() }).optional(),
  }),
  /** All that the assignment proposed has been dealt with. `workedMs` leaves out waiting for the emperor. */
  hat_settled: z.object({ assignment, workedMs: z.number() }),
  task_saved: z.object({ call: id, task: taskSchema }),
  progress_reported: z.object({ assignment, text }),
  /** No hat is woken after this. A completed run still lets those at work finish. */
  protocol_ended: endingSchema,
};

export type Protocol = z.infer<typeof protocolSchema>;
export type Hat = z.infer<typeof hatSchema>;
export type Gate = z.infer<typeof gateSchema>;
export type Task = z.infer<typeof taskSchema>;
export type TopicMessage = z.infer<typeof messageSchema>;
export type Ending = z.infer<typeof endingSchema>;
