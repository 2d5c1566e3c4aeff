// search_files beside ripgrep itself, over 40,000 files.
import { match } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { rgPath } from '@vscode/ripgrep';
import { call } from '../tests/support/model-server.ts';
import { median } from './support/contest.ts';
import { gaugedCourt, prose } from './support/gauged-court.ts';

const FILES = 40_000;
const RUNS = 5;
const SEARCHES = [
  { query: 'unicorn', regex: false },
  { query: 'uni\\w+n of \\d+', regex: true },
  { query: '麒麟', regex: false },
];

const court = await gaugedCourt();
try {
  const text = prose(2000).replaceAll('. ', '.\n');
  for (let index = 0; index < FILES; index += 1) court.write(`d${index % 400}/${index}.txt`, text + index);
  court.write('d7/found.txt', 'The unicorn of 1414 was a 麒麟.\n');

  const rows = [];
  for (const { query, regex } of SEARCHES) {
    const [ours, theirs]: number[][] = [[], []];
    for (let run = 0; run < RUNS; run += 1) {
      const { id, output } = await court.perform(call('search_files', { query, regex }));
      const [[started], [finished]] = [await court.events(id, 'tool_started'), await court.events(id, 'tool_finished')];
      ours.push(finished.at - started.at);
      const begun = performance.now();
      const args = ['--no-config', '--ignore-case', '--line-number', ...(regex ? [] : ['--fixed-strings']), query, '.'];
      const printed = execFileSync(rgPath, args, { cwd: court.workspace, encoding: 'utf8' });
      theirs.push(performance.now() - begun);
      for (const found of [output, printed]) match(found, /found\.txt:1: ?The unicorn/);
    }
    const ratio = Number((median(ours) / median(theirs)).toFixed(2));
    rows.push({ query, 'search_files, ms': median(ours), 'ripgrep, ms': Math.round(median(theirs)), ratio });
  }
  console.table(rows);
} finally {
  await court.close();
}
