import { serve } from '../remote.ts';
import { Engine } from './engine.ts';

serve(new Engine(), {
  send: (message) => process.send?.(message),
  listen: (listener) => process.on('message', listener as (message: unknown) => void),
});
process.on('disconnect', () => process.exit());
