import { fact } from '../../../shared/facts/index.ts';
import { causeOf } from '../../errors.ts';
import { ModelError } from '../../kernel/ports.ts';
import { Engine } from './engine.ts';
import type { EngineOptions, Order, Report } from './host.ts';

const options: EngineOptions = JSON.parse(process.argv[2] ?? '{}');
const running = new Map<number, AbortController>();
let engine: Promise<Engine> | undefined;
let queue = Promise.resolve();

function report(message: Report): void {
  process.send?.(message);
}

async function serve({ id, request }: Required<Order>, signal: AbortSignal): Promise<void> {
  try {
    engine ??= Engine.load(options).catch((error) => {
      engine = undefined;
      throw new ModelError('not_configured', fact('notLoaded', { cause: causeOf(error) }));
    });
    const loaded = await engine;
    report({ id, type: 'loaded', contextWindow: loaded.contextWindow });
    const completion = await loaded.complete(request, {
      signal,
      stream: (channel, text) => report({ id, type: 'delta', channel, text }),
    });
    report({ id, type: 'done', completion });
  } catch (error) {
    const kind = error instanceof ModelError ? error.kind : 'server_error';
    report({ id, type: 'failed', kind, message: causeOf(error) });
  } finally {
    running.delete(id);
  }
}

process.on('message', ({ id, request }: Order) => {
  if (!request) {
    running.get(id)?.abort();
    return;
  }
  const controller = new AbortController();
  running.set(id, controller);
  queue = queue.then(() => serve({ id, request }, controller.signal));
});
// Even a server that was killed leaves no model behind in memory.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
