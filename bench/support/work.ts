import { type Answer, call, delegate } from '../../tests/support/model-server.ts';

/** The work that every contender does: a supervisor, three workers with one tool call each, and a synthesis. */
export const REQUEST = 'Summarise the three regions';
export const WORKERS = ['revenue', 'works', 'rites'];
export const FILE = 'figures.txt';
export const FIGURES = 'North 1200, South 3400, West 560';
export const FINDING = 'The figures are in order and the South leads.';
export const SYNTHESIS = 'All three agree that the South leads.';

export function taskOf(worker: string): string {
  return `Check the figures for ${worker}`;
}

export function flowAnswer(official: string | undefined, turn: number): Answer {
  if (official === 'chancellor')
    return turn === 0 ? WORKERS.map((worker) => delegate(worker, taskOf(worker))) : SYNTHESIS;
  return turn === 0 ? call('read_file', { path: FILE }) : FINDING;
}

/** One worker who makes `steps` calls, each on another file, and then answers. */
export function longAnswer(steps: number, turn: number): Answer {
  return turn < steps ? call('read_file', { path: `${turn}.txt` }) : FINDING;
}
