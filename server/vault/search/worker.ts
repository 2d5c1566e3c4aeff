import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { serve } from '../remote.ts';
import { IndexService } from './service.ts';

const port = parentPort as MessagePort;
serve(new IndexService(workerData), {
  send: (message) => port.postMessage(message),
  listen: (listener) => port.on('message', listener as (message: unknown) => void),
});
