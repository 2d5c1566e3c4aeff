import type { Figure } from '../../shared/presence.ts';
import type { PoseName } from '../art/figure/poses.ts';
import type { SignName } from '../art/signs.ts';
import { traitOf } from '../store/court.ts';
import type { Word } from './words.ts';

/** Where a tool is used: at the figure's own desk, or at a place that all share. */
export type Workplace = 'desk' | 'library' | 'anvil' | 'dovecote' | 'screen';

/** How a figure shows its state. */
export interface Conduct {
  pose: PoseName;
  sign?: SignName;
  caption?: Word;
  workplace?: Workplace;
}

const WRITING: Conduct = { pose: 'write', sign: 'brush', caption: 'writing', workplace: 'desk' };
const SEARCHING: Conduct = { pose: 'read', sign: 'lens', caption: 'searching', workplace: 'desk' };
const READING: Conduct = { pose: 'read', sign: 'book', caption: 'reading', workplace: 'desk' };
const DELETING: Conduct = { pose: 'write', sign: 'bin', caption: 'deleting', workplace: 'desk' };
const RUNNING: Conduct = { pose: 'hammer', sign: 'command', caption: 'running', workplace: 'anvil' };
const FETCHING: Conduct = { pose: 'read', sign: 'globe', caption: 'fetching', workplace: 'dovecote' };
const OTHER_TOOL: Conduct = { pose: 'write', sign: 'cog', caption: 'working', workplace: 'desk' };

const BY_TRAIT = { reads: READING, writes: WRITING, executes: RUNNING, network: FETCHING, none: OTHER_TOOL };

/** The tools that have no traits, or that show otherwise than their trait would. */
const USES: [Conduct, ...tools: string[]][] = [
  [WRITING, 'agent_edit', 'agent_move'],
  [READING, 'load_skill', 'agent_read'],
  [SEARCHING, 'list_files', 'search_files', 'agent_search'],
  [DELETING, 'delete_file', 'agent_delete'],
  [RUNNING, 'agent_execute'],
  [FETCHING, 'agent_fetch'],
  [{ ...FETCHING, sign: 'worldLens', caption: 'searchingWeb' }, 'search_web'],
  [{ pose: 'ponder', sign: 'window', caption: 'browsing', workplace: 'screen' }, 'browser'],
  [{ ...WRITING, sign: 'chart', caption: 'reckoning' }, 'query_table'],
  [{ ...SEARCHING, workplace: 'library' }, 'search_memory'],
  [{ ...WRITING, workplace: 'library' }, 'save_memory'],
];

export const conductWith = (tool = ''): Conduct =>
  USES.find((use) => use.includes(tool))?.[0] ?? BY_TRAIT[traitOf(tool) ?? 'none'];

export function conductOf({ state, duties: [duty] }: Figure): Conduct {
  switch (state) {
    case 'IDLE':
      if (!duty) return { pose: 'idle' };
      return { pose: 'wait', sign: duty.held === 'paused' ? 'paused' : 'hourglass', caption: duty.held ?? 'retrying' };
    case 'THINKING':
      if (duty?.handedBy) return { pose: 'read', sign: 'handedEdict', caption: 'takingOver' };
      return { pose: 'ponder', sign: 'thought', caption: 'thinking' };
    case 'ACTING':
      return conductWith(duty?.tool);
    case 'WAITING':
      return { pose: 'wait', sign: 'hourglass', caption: 'waiting' };
    case 'WAITING_FOR_HUMAN':
      return { pose: 'kneel', sign: 'seal', caption: duty?.drafted ? 'needsSeal' : 'needsYou' };
    case 'ERROR':
      return { pose: 'fallen', sign: 'cross', caption: 'failed' };
    case 'SLEEPING':
      return { pose: 'sleep', sign: 'snore', caption: 'asleep' };
  }
}
