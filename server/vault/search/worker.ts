import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { serve } from '../remote.ts';
import { IndexService } from './service.ts';

const port = parentPort as MessagePort;
port.on(
  'message',
  serve(new IndexService(workerData), (answer) => port.postMessage(answer)),
);
