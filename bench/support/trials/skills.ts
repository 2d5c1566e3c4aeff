import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '../../../tests/support/model-server.ts';
import { times } from '../gauged-court.ts';
import { set, type TrialCourt, type Trials, trial, xs } from './trial.ts';

export const skillText = (header = ''): string => `---\nname: trial\ndescription: A trial\n${header}---\nCount.\n`;
const save = (court: TrialCourt, given: object) =>
  court.post('/api/skills', { name: 'trial', description: 'A trial', body: 'Count.', ...given });

/** Installs from a folder of these files, and has the model load the skill or one `file` of it. */
async function install(court: TrialCourt, files: Record<string, string | Uint8Array>, file?: string): Promise<void> {
  for (const [path, content] of Object.entries(files)) court.write(`source/${path}`, content);
  await court.post('/api/skills/install', { source: 'source' });
  await set(court, ['officials', 'works', 'skills'], ['trial']);
  await court.perform(call('load_skill', { name: 'trial', file }));
}

export const SKILLS: Trials = {
  "A skill's name": trial(/name is longer/, (court, n) => save(court, { name: xs(n) })),
  'A description saved from the page': trial(/description: .*16000/, (court, n) => save(court, { description: xs(n) })),
  "A skill's header": trial(/header is longer/, (court, n) =>
    install(court, { 'SKILL.md': skillText(times(n - 2, (index) => `key${index}: value\n`).join('')) }),
  ),
  'A skill saved from the page': trial(/body: .*80000/, (court, n) => save(court, { body: xs(n) })),
  'Files of a skill': trial(/more than 2000 files/, (court, n) =>
    install(court, { 'SKILL.md': skillText(), ...Object.fromEntries(times(n - 1, (index) => [`${index}.md`, 'A'])) }),
  ),
  'A skill with its files': trial(/larger than 50 MB/, (court, n) =>
    install(court, { 'SKILL.md': skillText(), 'data.bin': Buffer.alloc(n - skillText().length) }),
  ),
  'A file of a skill that is read': trial(/larger than 256 KB/, (court, n) =>
    install(court, { 'SKILL.md': skillText(), 'notes.md': xs(n) }, 'notes.md'),
  ),
  'Depth searched for skills to install': trial(/No SKILL.md was found.*5 (levels|folders)/, (court, n) =>
    install(court, { [`${'in/'.repeat(n)}SKILL.md`]: skillText() }),
  ),
  'Folders searched for them': trial(/more than 10000 folders/, (court, n) => {
    // The source and the skill's own folder are two of them.
    for (let index = 2; index < n; index += 1) mkdirSync(join(court.workspace, `source/${index}`), { recursive: true });
    return install(court, { 'trial/SKILL.md': skillText() });
  }),
};
