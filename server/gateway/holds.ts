import { EventEmitter, once } from 'node:events';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import type { Api } from './api.ts';

/**
 * A court that one terminal command opened may be joined by others, each of which keeps a request open.
 * Returns the way to wait until they have all left, after which no more are let in.
 */
export function addHoldRoute(api: Api): () => Promise<void> {
  const leaving = new EventEmitter();
  let holds = 0;
  let closing = false;
  api.handle('holdCourt', ({ response }) => {
    if (closing) throw new CourtError('unavailable', fact('closing'));
    holds += 1;
    response.once('close', () => {
      holds -= 1;
      leaving.emit('left');
    });
    response.writeHead(200).flushHeaders();
  });
  return async () => {
    while (holds > 0) await once(leaving, 'left');
    closing = true;
  };
}
