import type { CallUsage, RequestedCall } from '../../../../shared/events/core.ts';
import { fact } from '../../../../shared/facts/index.ts';
import type { Call, TurnStep } from '../../../../shared/memorial.ts';
import { oneLine } from '../../../../shared/summary.ts';
import { ToldError } from '../../../errors.ts';
import type { Effect, Form, Model, ModelReply, Picture } from '../../../kernel/ports.ts';

export interface Question extends Form {
  text: string;
  pictures?: Picture[];
}

export type Order = Pick<RequestedCall, 'name' | 'args'>;

/** Thrown where the course has to wait for the kernel to make these calls. */
export class Waiting extends Error {
  constructor(readonly orders: Order[]) {
    super('The course waits for its calls.');
  }
}

const SYSTEM = 'You are a careful assistant.';
const LABELLED_LENGTH = 500;
const SHOWN_LENGTH = 300;

/**
 * One request, worked through from its start in every turn. What earlier turns found out and called is given back from
 * the record, so a method reads as one function, and goes on after a restart without choosing anew.
 */
export class Course {
  /** This is its first turn. */
  readonly isFresh: boolean;
  private readonly known: unknown[];
  private readonly made: Call[][];
  private readonly learnt: unknown[] = [];
  private readonly told: string[] = [];
  private readonly usage: CallUsage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0, usd: 0 };

  constructor(
    private readonly model: Model,
    private readonly effect: Effect,
    turns: TurnStep[],
  ) {
    this.isFresh = turns.length === 0;
    this.known = turns.flatMap(({ carry }) => (Array.isArray(carry) ? carry : []));
    this.made = turns.map(({ calls }) => calls);
  }

  /** For whatever the course turns on and may since have changed. The value is journaled as JSON. */
  async once<Value>(find: () => Value | Promise<Value>): Promise<Value> {
    if (this.known.length > 0) return this.known.shift() as Value;
    const value = await find();
    this.learnt.push(value);
    return value;
  }

  ask({ text, pictures, ...form }: Question): Promise<string> {
    return this.once(async () => {
      const lead = form.opening?.split('\n').findLast((line) => line.trim()) ?? '';
      const { id, signal } = this.effect;
      const aside: Effect = { id, signal, stream: (_, piece) => this.effect.stream('thinking', piece) };
      aside.stream('thinking', `\n${lead} `);
      const messages = [{ role: 'user' as const, text, pictures }];
      const reply = await this.model.call({ system: SYSTEM, tools: [], messages, form }, aside);
      this.spend(reply.usage);
      if (reply.truncated) throw new ToldError(fact('guideRanOn'));
      this.told.push(oneLine(`${lead} ${reply.text}`, SHOWN_LENGTH));
      return reply.text;
    });
  }

  async choose<Choice extends string>(question: Question & { choices: readonly Choice[] }): Promise<Choice> {
    const [only, another] = question.choices;
    return only !== undefined && another === undefined ? only : ((await this.ask(question)) as Choice);
  }

  /** A small model continues a list of labelled examples far better than it follows a description of the labels. */
  label<Label extends string>(
    what: string,
    examples: readonly (readonly [text: string, label: Label])[],
    text: string,
    choices: readonly Label[] = [...new Set(examples.map(([, label]) => label))],
  ): Promise<Label> {
    const entry = (words: string): string => `Text: ${oneLine(words, LABELLED_LENGTH)}\nLabel:`;
    const worked = examples.map(([words, label]) => `${entry(words)} ${label}\n\n`).join('');
    return this.choose({ text: `Label each ${what}.`, opening: worked + entry(text), choices });
  }

  /** Their results, whatever came of them. */
  tryAll(orders: Order[]): Call[] {
    const calls = orders.length > 0 ? this.made.shift() : [];
    if (!calls) throw new Waiting(orders);
    return calls;
  }

  try(name: string, args: object): Call {
    return this.tryAll([{ name, args }])[0] as Call;
  }

  all(orders: Order[]): Call[] {
    const calls = this.tryAll(orders);
    const failed = calls.find(({ outcome }) => outcome !== 'ok');
    if (failed) throw obstacleOf(failed);
    return calls;
  }

  call(name: string, args: object): Call {
    return this.all([{ name, args }])[0] as Call;
  }

  /** This turn, for the kernel. It pays for every question that was asked in it. */
  turn(orders: Order[], own?: ModelReply): ModelReply {
    if (own) this.spend(own.usage);
    return {
      text: '',
      ...own,
      calls: orders.map((order) => ({ ref: '', ...order })),
      thinking: this.told.join('\n'),
      carry: this.learnt,
      usage: this.usage,
    };
  }

  private spend({ inputTokens, outputTokens, cachedTokens = 0, usd }: CallUsage): void {
    const { usage } = this;
    usage.inputTokens += inputTokens;
    usage.outputTokens += outputTokens;
    usage.cachedTokens = (usage.cachedTokens ?? 0) + cachedTokens;
    usage.usd = usd === null || usage.usd === null ? null : usage.usd + usd;
  }
}

export function obstacleOf({ name, outcome, output = '' }: Call): ToldError {
  return new ToldError(
    outcome === 'rejected' ? fact('guideRejected') : fact('guideFailed', { tool: name, text: oneLine(output, 600) }),
  );
}
