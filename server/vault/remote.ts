import { messageOf } from '../errors.ts';

/** A service in another thread or process, as its caller sees it. */
export type Remote<Service> = {
  [Name in keyof Service]: Service[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

type Send = (message: object) => void;

interface Question {
  id: number;
  method: string;
  args: unknown[];
}

interface Answer {
  id: number;
  value?: unknown;
  error?: string;
}

/** Makes the listener that answers calls of `service`'s methods. */
export function serve(service: object, send: Send): (question: Question) => Promise<void> {
  return async ({ id, method, args }) => {
    try {
      send({ id, value: await Reflect.apply(Reflect.get(service, method), service, args) });
    } catch (error) {
      send({ id, error: messageOf(error) });
    }
  };
}

export interface Connection<Service> {
  service: Remote<Service>;
  receive(answer: Answer): void;
  /** Fails the calls that are under way, and all later ones. */
  sever(error: Error): void;
}

export function connect<Service>(send: Send): Connection<Service> {
  const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  let calls = 0;
  let severed: Error | undefined;

  const call = (method: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (severed) throw severed;
      waiting.set(++calls, { resolve, reject });
      send({ id: calls, method, args });
    });

  return {
    service: new Proxy({} as Remote<Service>, {
      // With a `then`, the service would be taken for a promise.
      get: (_, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => call(method, args)),
    }),
    receive({ id, value, error }): void {
      if (error === undefined) waiting.get(id)?.resolve(value);
      else waiting.get(id)?.reject(new Error(error));
      waiting.delete(id);
    },
    sever(error): void {
      severed ??= error;
      for (const { reject } of waiting.values()) reject(severed);
      waiting.clear();
    },
  };
}
