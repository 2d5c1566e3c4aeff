import type { EventType, Payload } from '../../shared/events/index.ts';
import type { Extra } from '../../shared/replay.ts';
import { BY_CHECK } from '../../shared/review.ts';

// All that a replay may hold. A string that nothing here names is left out, whatever the user includes.

/** The extras that must all be included for a field to be shown. */
export type Needs = readonly Extra[];

/** What the events so far have told. */
export interface Scene {
  /** The assignments that took the edict, whose answers go to the emperor. */
  holders: Set<string>;
  /** The calls that read or wrote the vault. */
  vaultCalls: Set<string>;
}

const ALWAYS: Needs = [];
const TALK: Needs = ['talk'];
const TOOLS: Needs = ['tools'];
const MEMORIES: Needs = ['memories'];
const PICTURES: Needs = ['pictures'];
const PATHS: Needs = ['paths'];
/** What the court puts before a model, or a model makes of all that, may hold anything that was read or recalled. */
const CONTEXT: Needs = ['tools', 'memories'];

/** The ids by which events refer to each other, to officials and to hats, by the last name of their field. */
// biome-ignore format: one line for each kind
export const REFERENCES = new Set([
  'assignment', 'assignments', 'parent', 'call', 'handedBy', 'purpose', 'eventId', 'edictId', 'mediaType',
  'official', 'officials', 'replaced', 'by', 'tool', 'id', 'hat', 'takers',
]);

/** The ids that are names of files, models, tools, rules and topics. They are shown, and cleaned like any text. */
// biome-ignore format: one line for each kind
export const NAMES = new Set([
  'path', 'paths', 'from', 'to', 'movedFrom', 'folder', 'folders', 'files', 'restored', 'aside', 'attachments',
  'model', 'name', 'rule', 'protocol',
  'topic', 'triggers', 'triggersAll', 'publishes', 'start', 'promise',
]);

/** The parameters of the court's own sentences that name something and quote nothing. */
// biome-ignore format: a list of short names
export const PLAIN_PARAMS = new Set([
  'official', 'judge', 'member', 'members', 'title', 'tool', 'path', 'aside', 'where',
  'tier', 'needs', 'kind', 'lack', 'limit', 'rule', 'hat', 'topic',
]);

type Arguments = Record<string, Needs>;

/** By tool, the arguments that are shown without `tools`. */
export const COURT_ARGUMENTS = new Map<string, Arguments>([
  ['hand_over', { official: ALWAYS, size: ALWAYS }],
  ['delegate', { official: ALWAYS, size: ALWAYS, task: TALK, criteria: TALK }],
  ['verdict', { pass: ALWAYS, checked: ALWAYS, feedback: TALK }],
  ['finish', { status: ALWAYS }],
  ['command_output', { id: ALWAYS, stop: ALWAYS }],
]);
export const BUILT_IN_ARGUMENTS: Arguments = { path: ALWAYS, background: ALWAYS };

type Fields<Type extends EventType> = Record<string, Needs | ((payload: Payload<Type>, scene: Scene) => Needs)>;

const parts = { 'parts.name': PICTURES, 'parts.hash': PICTURES };
const skipped = { 'skipped.reason': TOOLS };

/** By event and field. In a sentence of the court's, it decides about the parameters that are not plain. */
export const FIELDS: { [Type in EventType]?: Fields<Type> } = {
  edict_issued: { text: ALWAYS, workspace: PATHS },
  edict_followed_up: { text: ALWAYS },
  guidance_given: { text: ALWAYS },
  edict_paused: { reason: TOOLS },
  edict_finished: { reply: ALWAYS, issues: CONTEXT },
  question_asked: { question: ALWAYS, options: ALWAYS },
  question_answered: { answer: ALWAYS },
  plan_updated: { steps: ALWAYS },
  progress_reported: { text: ALWAYS },
  outcome_stated: {
    'outcome.left': ({ assignment }, { holders }) => (holders.has(assignment) ? ALWAYS : TALK),
    doubts: TOOLS,
  },

  assignment_opened: { title: ALWAYS, brief: ({ call }) => (call ? TALK : CONTEXT), criteria: TALK, check: TOOLS },
  assignment_finished: { text: ({ outcome }) => (outcome === 'done' ? TALK : TOOLS) },
  message_delivered: {
    text: ({ text }) => (typeof text === 'object' && text.code === 'sentBackByJudge' ? TALK : CONTEXT),
    ...parts,
  },
  model_finished: {
    text: ({ assignment, calls = [] }, { holders }) => (holders.has(assignment) && calls.length === 0 ? ALWAYS : TALK),
    thinking: CONTEXT,
    'calls.args': TOOLS,
  },
  model_failed: { message: TOOLS },
  context_compacted: { summary: CONTEXT },

  call_ordered: { args: ({ name }) => (name === 'save_memory' ? CONTEXT : TOOLS) },
  approval_request: {
    args: TOOLS,
    reason: TOOLS,
    'preview.text': TOOLS,
    'preview.warning': TOOLS,
    'preview.files.diff': TOOLS,
  },
  approval_decided: { reason: ALWAYS, args: TOOLS },
  tool_drafted: { output: TOOLS },
  draft_applied: { note: TOOLS },
  tool_finished: {
    output: ({ call, final }, { holders, vaultCalls }) => {
      if (final) return holders.has(call.split('.')[0] as string) ? ALWAYS : TALK;
      return vaultCalls.has(call) ? CONTEXT : TOOLS;
    },
    ...parts,
  },
  changes_undone: skipped,
  changes_redone: skipped,

  web_searched: { addresses: TOOLS },
  source_kept: { address: TOOLS, asked: TOOLS, title: TOOLS },
  page_shown: { address: TOOLS, title: TOOLS, ...parts },
  memories_used: { 'memories.text': MEMORIES },

  team_mustered: { 'team.title': ALWAYS, 'team.reason': CONTEXT, rationale: TALK },
  team_adjusted: { 'member.title': ALWAYS, 'member.reason': TALK, reason: TALK },
  gate_judged: { feedback: ({ by }) => (by === BY_CHECK ? TOOLS : TALK) },
  rule_triggered: { message: TOOLS },
  audit_closed: { issues: CONTEXT, warnings: CONTEXT },

  protocol_started: { 'protocol.hats.name': ALWAYS },
  topics_proposed: { 'messages.payload': TALK },
  topic_published: { payload: ({ assignment }) => (assignment ? TALK : CONTEXT) },
  topic_refused: { reason: TOOLS },
  protocol_ended: { text: TALK },
};
