import type { Figure } from '../../shared/presence.ts';
import type { PoseName } from '../art/figure/poses.ts';
import type { SignName } from '../art/signs.ts';
import type { Word } from './words.ts';

/** Where a tool is used: at the figure's own desk, or at a place that all share. */
export type Workplace = 'desk' | 'library' | 'anvil' | 'dovecote';

/** How a figure shows its state. */
export interface Conduct {
  pose: PoseName;
  sign?: SignName;
  caption?: Word;
  workplace?: Workplace;
}

const WRITING: Conduct = { pose: 'write', sign: 'brush', caption: 'writing', workplace: 'desk' };
const SEARCHING: Conduct = { pose: 'read', sign: 'lens', caption: 'searching', workplace: 'desk' };
const OTHER_TOOL: Conduct = { pose: 'write', sign: 'cog', caption: 'working', workplace: 'desk' };

const TOOLS = new Map<string | undefined, Conduct>([
  ['write_file', WRITING],
  ['edit_file', WRITING],
  ['read_file', { pose: 'read', sign: 'book', caption: 'reading', workplace: 'desk' }],
  ['list_files', SEARCHING],
  ['search_files', SEARCHING],
  ['search_memory', { ...SEARCHING, workplace: 'library' }],
  ['save_memory', { ...WRITING, workplace: 'library' }],
  ['delete_file', { ...OTHER_TOOL, sign: 'bin', caption: 'deleting' }],
  ['run_command', { pose: 'hammer', sign: 'command', caption: 'running', workplace: 'anvil' }],
  ['fetch_url', { pose: 'read', sign: 'globe', caption: 'fetching', workplace: 'dovecote' }],
]);

export const conductWith = (tool: string | undefined): Conduct => TOOLS.get(tool) ?? OTHER_TOOL;

export function conductOf({ state, duties: [duty] }: Figure): Conduct {
  switch (state) {
    case 'IDLE':
      if (!duty) return { pose: 'idle' };
      return { pose: 'wait', sign: duty.held === 'paused' ? 'paused' : 'hourglass', caption: duty.held ?? 'retrying' };
    case 'THINKING':
      return { pose: 'ponder', sign: 'thought', caption: 'thinking' };
    case 'ACTING':
      return conductWith(duty?.tool);
    case 'WAITING':
      return { pose: 'wait', sign: 'hourglass', caption: 'waiting' };
    case 'WAITING_FOR_HUMAN':
      return { pose: 'kneel', sign: 'seal', caption: 'needsYou' };
    case 'ERROR':
      return { pose: 'fallen', sign: 'cross', caption: 'failed' };
    case 'SLEEPING':
      return { pose: 'sleep', sign: 'snore', caption: 'asleep' };
  }
}
