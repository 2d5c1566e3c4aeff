import type { z } from 'zod';
import type { CallUsage, Edict, ModelErrorKind, Part, Preview, RequestedCall, Risk } from '../../shared/events/core.ts';
import type { CourtEvent } from '../../shared/events/index.ts';
import type { Sentence } from '../../shared/facts/index.ts';
import type { Assignment, Call, Memorial } from '../../shared/memorial.ts';
import type { Draft } from '../../shared/wire.ts';
import { ToldError } from '../errors.ts';

/** What every model call and tool call runs with. */
export interface Effect {
  id: string;
  /** Fires on cancel, shutdown and deadline. Whatever the effect returns after that is ignored. */
  signal: AbortSignal;
  /** Shows text as it arrives. An empty string only tells the deadline that the model is alive. */
  stream(channel: keyof Draft, text: string): void;
}

/** What a model's adapter may want to know of a tool. No provider is sent these. */
export interface ToolManners {
  /** It ends the work, with the reply as its first argument. */
  kind?: 'answer';
  /** Optional arguments that small models fill with inventions, and so are not shown. */
  advanced?: string[];
}

export interface ToolSpec extends ToolManners {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  parameters: Record<string, unknown>;
}

/** `base64` is there once the request is handed to a model. */
export type Picture = Required<Part> & { base64?: string };

/** An assistant message holds its calls with their results; the adapter turns those into tool messages. */
export type Message =
  | { role: 'user'; text: string; pictures?: Picture[] }
  | {
      role: 'assistant';
      /** The model that wrote it, whose adapter alone understands `carry`. */
      model: string;
      text: string;
      thinking?: string;
      carry?: unknown;
      calls: (RequestedCall & { output: string; pictures?: Picture[]; failed: boolean })[];
    };

/** What the embedded engine holds the answer to a narrow question to. */
export interface Form {
  /** Words put in the model's mouth. The answer is what it adds to them. */
  opening?: string;
  choices?: readonly string[];
  /** The answer ends before the first of these. */
  until?: readonly string[];
}

export interface ModelRequest {
  /** `system`, `tools` and earlier messages stay the same from turn to turn, so that provider caches hit. */
  system: string;
  tools: readonly ToolSpec[];
  messages: readonly Message[];
  form?: Form;
  /** Absent for calls outside an assignment's own turns, such as summaries. */
  place?: { edictId: string; assignment: string; workspace: string };
}

export interface ModelReply {
  text: string;
  thinking?: string;
  carry?: unknown;
  calls: RequestedCall[];
  usage: CallUsage;
  /** The model ran into its output limit. */
  truncated?: boolean;
  /** The text holds what may be meant as a call, so it is no answer. */
  unsentCall?: boolean;
}

export interface Model {
  /** Calls to one provider share one queue. */
  provider: string;
  concurrency: number;
  contextWindow: number;
  /** One attempt. Throws `ModelError`; the kernel waits, retries and compacts. */
  call(request: ModelRequest, effect: Effect): Promise<ModelReply>;
}

/** Its message is journaled and shown: it says what to change, and holds no key. */
export class ModelError extends ToldError {
  readonly kind: ModelErrorKind;
  readonly retryAfterMs?: number;

  constructor(kind: ModelErrorKind, message: Sentence, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Thrown by a tool that cannot tell whether it took effect. */
export class UnknownOutcome extends Error {}

/** An official as one assignment meets them. */
export interface Role {
  instructions: string;
  /** `provider/model`; absent until the user has chosen one. */
  model?: string;
  /** Tool names. A trailing `*` matches any ending; names that are not registered are passed over. */
  tools: string[];
  /** The model is shown its tools in their `short` forms. */
  short?: boolean;
}

/** Read-only views of the kernel's state. */
export interface Place {
  memorial: Memorial;
  assignment: Assignment;
}

export interface CallPlace extends Place {
  call: Call;
}

/** A file that a draft changes, with the file tools that would do the same. */
export interface Touch {
  path: string;
  as: string[];
}

export interface Assessment {
  risk: Risk;
  /** Why it is that risky. */
  reason?: Sentence;
  preview?: Preview;
  /** Makes a preview that is too costly for a call that is not asked about. */
  show?(): Promise<Preview>;
  /** Stands for the state of the files concerned. An approval holds only while that stays the same. */
  binds?: string;
  touches?: Touch[];
  /** Its only risk is that it deletes ordinary files. */
  onlyDeletes?: boolean;
}

export interface ToolResult {
  output: string;
  parts?: Part[];
  failed?: boolean;
  /** Ends the assignment's work, with `output` as its answer, and saves a model call. */
  final?: boolean;
  seen?: Record<string, string>;
  /** Its changes are on a draft. The call is assessed again with `call.drafted` set, and run again to apply them. */
  drafted?: boolean;
}

interface ToolBase<Args> extends ToolManners {
  name: string;
  description: string;
  schema: z.ZodType<Args>;
  /** What the model is shown, where that is not `schema`. */
  parameters?: Record<string, unknown>;
  /** What a role that seldom needs the whole tool is shown of it. What is left out still works when it is called. */
  short?: { description?: string; without: string[] } | 'unlisted';
  /** An official who has many such tools gets their schemas on demand. */
  deferrable?: boolean;
  risk: Risk;
  /** Refines the risk from the arguments. Throwing refuses the call. Runs again after an approval; changes nothing. */
  assess?(args: Args, place: CallPlace): Assessment | Promise<Assessment>;
}

export interface RunningTool<Args> extends ToolBase<Args> {
  /** A changing call is on disk before it starts, keeps its order within the turn, and never runs twice. */
  changing: boolean;
  /** Defaults to two minutes. `Infinity` is for a tool that itself waits for the emperor. */
  timeoutMs?(args: Args): number;
  /** Throwing gives the model an error result with the message. */
  run(args: Args, place: CallPlace, effect: Effect): Promise<ToolResult | string> | ToolResult | string;
}

/** A tool whose result comes from later events. `begin` must record the event that takes the call over. */
export interface WaitingTool<Args> extends ToolBase<Args> {
  begin(args: Args, place: CallPlace): void;
}

export type Tool<Args = unknown> = RunningTool<Args> | WaitingTool<Args>;

/** `block` beats `ask`, which beats `allow`. With none, a high risk asks. */
export interface Ruling {
  action: 'allow' | 'ask' | 'block';
  reason: Sentence;
  preview?: Preview;
}

export interface Screening extends CallPlace, Assessment {
  /** Validated. */
  args: unknown;
}

/**
 * How features join the kernel. `drive`, `holds` and `reviews` are called again after every event of the memorial and
 * after a restart, so they decide from its state alone, and record what they decide.
 */
export interface Hooks {
  name: string;
  /** Checks an edict before it is journaled; throws `CourtError`. What it returns runs in the same commit. */
  admit?(edict: Edict): Promise<((memorial: Memorial) => void) | undefined> | undefined;
  /** True if this feature opens the assignments and finishes the edict itself. */
  leads?(memorial: Memorial): boolean;
  /** Sees each event of a memorial as it is folded, before the next step. It must not record: act in `drive`. */
  observe?(event: CourtEvent, memorial: Memorial): void;
  /** Moves the feature's own work on, while the edict is in progress. */
  drive?(memorial: Memorial): void;
  /** Amends the role, once for each assignment. Keep what varies out of `instructions`, which providers cache. */
  role?(role: Role, place: Place): Role;
  /** Serves a model name, such as an outside agent's. */
  model?(name: string): Model | undefined;
  /** Takes an assignment's turn in place of its model, which it may call as often as it needs. */
  steers?(model: Model, place: Place): Model['call'] | undefined;
  /** Runs before the first turn on a brief or on the emperor's words, and may `deliver` context. May be run twice. */
  prepare?(place: Place): Promise<void> | undefined;
  /** True keeps the assignment from its next turn. */
  holds?(place: Place): boolean;
  /** The assignment has answered. True keeps it open: the hook has sent it back, closed it, or waits for something. */
  reviews?(place: Place): boolean;
  /** Puts another tool in place of the one called, before the allow-list is consulted. */
  intercept?(place: CallPlace): Tool | undefined;
  /** Rules on a call. Runs again after an approval, when only `block` counts. */
  screen?(screening: Screening): Ruling | undefined;
  /** Rewrites a result before it is journaled. */
  afterCall?(result: ToolResult, place: CallPlace): ToolResult | Promise<ToolResult>;
  /** All work is done, but late changes may still come. True keeps the edict from ending, until it is touched again. */
  lingers?(memorial: Memorial): boolean;
  /** The memorial is about to be erased. Throws `CourtError` if late changes would be lost with it. */
  release?(memorial: Memorial): void;
  /** What keeps the edict from being `completed`. Called once as it ends, and may record. */
  audit?(memorial: Memorial): Sentence[];
}

export interface Limits {
  budget: { modelCalls: number; tokens: number; usd: number; minutes: number };
  modelSilenceSeconds: number;
}

export interface Ports {
  /** The official who takes an edict that names none. They delegate, and do no part themselves. */
  lead: string;
  /** The names of all hooks, in the order in which they run. */
  hookOrder: readonly string[];
  limits(): Limits;
  /** The bytes of one of a memorial's parts, unless they are gone. */
  part(edictId: string, hash: string): Promise<Buffer | undefined>;
  /** Undefined for an id that no official has. `clerk` always has a role. */
  role(official: string): Role | undefined;
  /** Throws `ModelError` when the name is absent or leads nowhere. */
  model(name: string | undefined): Model;
}
