import { readFileSync } from 'node:fs';
import { packagePath } from '../../../server/package.ts';
import { API } from './api.ts';
import { CHAT } from './chat.ts';
import { EDICTS } from './edicts.ts';
import { PROGRAMS } from './integrations.ts';
import { MODELS } from './models.ts';
import { PAGE } from './page.ts';
import { PROTOCOLS } from './protocols.ts';
import { REVIEW } from './review.ts';
import { ROUTINES } from './routines.ts';
import { SETTINGS } from './settings.ts';
import { SKILLS } from './skills.ts';
import { TIMEOUTS } from './timeouts.ts';
import { TOOLS } from './tools.ts';
import { KB, MB, type Trial, type Trials } from './trial.ts';
import { VAULT } from './vault.ts';

/** By the names in the first column of the tables. */
const PARTS: Record<string, Trials> = {
  API,
  Edicts: EDICTS,
  Models: MODELS,
  Settings: SETTINGS,
  Tools: TOOLS,
  Vault: VAULT,
  Review: REVIEW,
  Protocols: PROTOCOLS,
  'MCP, agents': PROGRAMS,
  Skills: SKILLS,
  Routines: ROUTINES,
  Chat: CHAT,
  Page: PAGE,
  Timeouts: TIMEOUTS,
};
const FACTORS: Record<string, number> = { KB, MB, GB: KB * MB, million: 1e6 };

export interface StatedLimit extends Trial {
  name: string;
  limit: number;
}

function rowsUnder(heading: string): string[][] {
  const sections = readFileSync(packagePath('bench/limits.md'), 'utf8').split(/^## /m);
  const lines = sections.find((section) => section.startsWith(heading))?.match(/(?<=^\|).*(?=\|$)/gm) ?? [];
  return lines.slice(2).map((line) => line.split('|').map((cell) => cell.trim()));
}

function numberIn(cell: string): number {
  const [, digits = '', unit = ''] = /([\d,]+) ?(\w*)/.exec(cell) ?? [];
  return Number.parseInt(digits.replaceAll(',', ''), 10) * (FACTORS[unit] ?? 1);
}

/** Each trial with its limit as bench/limits.md states it. Throws for a row without a trial, and the other way round. */
export function statedLimits(): StatedLimit[] {
  const untried = new Map<string, Trial>(
    Object.entries(PARTS).flatMap(([part, trials]) =>
      Object.entries(trials).map(([what, trial]) => [`${part}: ${what}`, trial]),
    ),
  );
  let part = '';
  const rows = [...rowsUnder('Size'), ...rowsUnder('Timeouts').map((cells) => ['Timeouts', ...cells])];
  const limits = rows.map(([first, what, limit]) => {
    part = first || part;
    const name = `${part}: ${what}`;
    const trial = untried.get(name);
    if (!untried.delete(name)) throw new Error(`No trial is named "${name}".`);
    return { ...trial, name, limit: numberIn(limit) };
  });
  if (untried.size > 0) throw new Error(`bench/limits.md has no row for: ${[...untried.keys()].join('; ')}.`);
  return limits;
}
