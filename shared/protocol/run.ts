import type { Ending, Protocol, Task, TopicMessage } from '../events/protocol.ts';

/** A topic as it was published. Its position in `publications` is its name. */
export interface Publication extends TopicMessage {
  event: string;
  at: number;
  /** A hat's id, the coordinator, `emperor` or `kernel`. */
  from: string;
  assignment?: string;
  takers: string[];
  wave?: { index: number; total: number };
}

export interface Proposal extends TopicMessage {
  call?: string;
  wave?: boolean;
}

/** One assignment under a hat. */
export interface Activation {
  hat: string;
  publications: number[];
  /** For a worker: the position of its wave's first publication. */
  wave?: number;
  proposals: Proposal[];
  /** What gates turned away, oldest first. */
  refusals: { topic: string; reason: string }[];
  /** The run's clock when it began. */
  clockMs: number;
  /** Its working time counts from this step, which moves when the emperor has it tried again. */
  firstStep: number;
}

/** Publications that wait for a hat. One summons becomes one activation. */
export interface Summons {
  hat: string;
  publications: number[];
  wave?: number;
  /** A whole round. `fork` is the assignment whose work it is about. */
  join?: { fork?: string };
}

/** What the protocol's limits are measured on. A follow-up or a retry starts it afresh. */
export interface Tally {
  /** The position of the first publication that counts. */
  from: number;
  iterations: number;
  /** Hats woken by the same publication share an iteration. */
  lastWaker?: number;
  /** Working time along the longest chain of activations. */
  clockMs: number;
  usdFrom: number;
  failures: number;
  /** Turns in a row in which the coordinator did nothing but talk. */
  idleTurns: number;
  /** A hat's id for each of its activations. */
  woken: string[];
  exhausted: string[];
}

export interface Run {
  protocol: Protocol;
  /** The emperor's words that the starting topic has yet to carry. */
  opening?: string;
  /** The position of the latest starting topic. */
  openedAt: number;
  publications: Publication[];
  /** By assignment. */
  activations: Record<string, Activation>;
  /** The assignments whose activations are not settled. */
  active: string[];
  queue: Summons[];
  /** What has arrived for joins that are not yet whole. */
  arrivals: { hat: string; publication: number }[];
  tasks: Task[];
  /** Follow-ups, guidance and answers. Every later activation is shown them. */
  guidance: string[];
  /** Guidance that was published as a topic holds the promise back until a hat acknowledges it. */
  unacknowledged: boolean;
  /** A persistent protocol has kept its promise and waits for the next event. */
  resting: boolean;
  settledAt?: number;
  tally: Tally;
  ending?: Ending;
}

export function publicationOf(run: Run, position: number): Publication {
  const publication = run.publications[position];
  if (!publication) throw new Error(`The protocol has no publication ${position}`);
  return publication;
}

export function activationOf(run: Run, assignment: string): Activation {
  const activation = run.activations[assignment];
  if (!activation) throw new Error(`Assignment ${assignment} wears no hat`);
  return activation;
}
