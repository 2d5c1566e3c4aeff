import { z } from 'zod';
import {
  coreEvents,
  edictSchema,
  modelErrorKindSchema,
  previewSchema,
  prioritySchema,
  riskSchema,
  statusSchema,
} from '../events/core.ts';
import { outcomeSchema } from '../events/outcome.ts';
import { sentence } from '../events/strings.ts';
import { changeSchema } from '../events/tools.ts';
import { count, text, texts, time } from './common.ts';

const tokens = z.number();
const stage = z.enum(['drafted', 'accepted', 'dispatched', 'reported']);
const state = z.enum(['IDLE', 'THINKING', 'ACTING', 'WAITING', 'WAITING_FOR_HUMAN', 'ERROR', 'SLEEPING']);
const standing = { status: statusSchema, stage, priority: prioritySchema };

const outcome = outcomeSchema
  .nullable()
  .describe('What was stated with the reply. Null while there is none, and for a plain reply');

const usage = z.object({
  modelCalls: count,
  inputTokens: tokens.describe('Includes the cached tokens'),
  outputTokens: tokens,
  cachedTokens: tokens,
  knownUsd: z.number().describe('The cost of the calls whose price is known: the whole only while none is unpriced'),
  unpricedCalls: count,
  ms: z.number().describe('Time spent in model and tool calls'),
});

const report = z.object({
  id: text,
  ...standing,
  reply: text.nullable(),
  outcome,
  usage: usage
    .pick({ modelCalls: true, inputTokens: true, outputTokens: true, cachedTokens: true })
    .extend({ usd: z.number().nullable().describe('Null when the price of any call is unknown') }),
  issues: z.array(sentence),
  pausedBecause: sentence.optional(),
  workspace: text,
  files: texts.describe('The paths that it changed'),
  unattributed: texts.optional().describe('The paths that changed while its programs ran without a draft, by whomever'),
});

const remark = z.object({
  event: text,
  at: time,
  kind: z.enum([
    'edict',
    'guidance',
    'handover',
    'delegation',
    'report',
    'failure',
    'rework',
    'question',
    'answer',
    'reply',
    'notice',
    'stop',
  ]),
  from: text.describe("`emperor`, `kernel` or an official's id"),
  to: text.optional(),
  assignment: text.optional().describe('The assignment that the remark opens, closes or belongs to'),
  text: sentence,
  attachments: edictSchema.shape.attachments,
});

const fileChange = changeSchema
  .extend({
    official: text,
    movedFrom: text.optional(),
    unattributed: z
      .boolean()
      .optional()
      .describe("It came while a program ran without a draft, and may be someone else's"),
    undone: z.boolean().optional(),
    undoneAt: count.optional().describe('The `seq` of the undo'),
  })
  .describe('The net change to one file: content hashes, null where it did not exist');

const memorial = z
  .object({
    id: text,
    edict: edictSchema,
    ...standing,
    pause: coreEvents.edict_paused.extend({ from: statusSchema }).optional(),
    firstSeq: count,
    lastSeq: count,
    issuedAt: time,
    updatedAt: time,
    conversation: z.array(remark),
    files: z.array(fileChange),
    usage,
    reply: text.nullable(),
    outcome,
    issues: z.array(sentence),
  })
  .meta({ description: 'Any field that is not described here is internal and may change', additionalProperties: true });

const summary = z.object({
  id: text,
  seq: count.describe("The first event's `seq`. The archive is ordered and paged by it"),
  title: text,
  gist: text.describe('The start of the reply'),
  workspace: text,
  ...standing,
  issuedAt: time,
  updatedAt: time,
  officials: texts,
  fileCount: count,
  fault: modelErrorKindSchema.optional().describe('Of a failed edict, how the model call failed that ended it'),
  usage,
});

const ending = summary.extend({
  ...edictSchema.pick({ channel: true }).shape,
  endedAt: time,
  issues: z.array(sentence),
});

const petition = z.object({ id: text, edictId: text, assignment: text, call: text, official: text, at: time });

export const edictShapes = {
  Status: statusSchema,
  Stage: stage,
  Priority: prioritySchema,
  Risk: riskSchema,
  State: state,
  Usage: usage,
  Edict: edictSchema,
  EdictReport: report,
  Remark: remark,
  FileChange: fileChange,
  Memorial: memorial,
  Summary: summary,
  ArchivePage: z.object({
    summaries: z.array(summary),
    next: count.nullable().describe('The `before` of the next page'),
  }),
  Endings: z.object({
    since: time,
    now: time.describe('By the clock of the court, for the next `since`'),
    ended: z.array(ending).describe('Those that went wrong first, and then the latest first'),
    more: count.describe('How many others ended'),
  }),
  Preview: previewSchema,
  WaitingApproval: petition.extend({
    tool: text,
    args: z.unknown(),
    risk: riskSchema,
    reason: sentence.describe('Why the call needs approval'),
    preview: previewSchema.optional(),
    brief: text.describe('What the official is working on'),
    said: text.describe('What they said as they made the call'),
    chain: texts.describe('The officials through whom the work came, from the top down to the one who asks'),
  }),
  WaitingQuestion: petition.extend({ question: text, options: texts.optional() }),
  Session: z.object({
    open: z.boolean(),
    resting: z
      .record(text, z.object({ state, since: time }))
      .describe("Each official's state while they have no assignment. Absent means `IDLE`"),
  }),
  Treasury: z.object({
    total: usage,
    byDay: z.array(z.object({ day: text, usage })),
    byOfficial: z.array(z.object({ official: text, usage })),
    byEdict: z.array(z.object({ id: text, title: text, usage })).describe('The edicts that took the most tokens'),
  }),
};
