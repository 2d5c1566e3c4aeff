import { serve } from '../remote.ts';
import { Engine } from './engine.ts';

process.on(
  'message',
  serve(new Engine(), (answer) => process.send?.(answer)),
);
process.on('disconnect', () => process.exit());
