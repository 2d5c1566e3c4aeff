import { join } from 'node:path';
import { referenceServer, scriptedAgent } from '../../../tests/integrations/support/programs.ts';
import { call } from '../../../tests/support/model-server.ts';
import { prose, times } from '../gauged-court.ts';
import type { Group } from './group.ts';

export const mcp: Group = {
  unit: 'kB of result',
  sizes: [1, 2000],
  options: {
    settings: {
      mcpServers: { files: referenceServer('filesystem', '.') },
      officials: { works: { mcpServers: ['files'] } },
    },
  },
  async run({ court, time, view }, kB) {
    court.write('a.txt', prose(kB * 1000));
    const read = call('mcp__files__read_text_file', { path: join(court.workspace, 'a.txt') });
    await time('first call, which starts the server', () => court.perform(read));
    await time('second call', () => court.perform(read));
    await view('servers', 'settings/mcp', (page) => page.getByText('files', { exact: true }));
  },
};

export const agent: Group = {
  unit: 'steps over ACP',
  sizes: [2, 150],
  async run({ court, time }, steps) {
    const reads = times(steps, (step) => ({
      tools: [{ kind: 'read', title: `Read ${step}.txt`, output: prose(2000) }],
    }));
    await court.send('PUT', '/api/agents/coder', scriptedAgent(court, [[...reads, { say: 'Read.' }]]).settings);
    await court.send('PUT', '/api/officials/works', { model: 'agent/coder' });
    await time('run, with its start', () => court.attend('Read them', { official: 'works' }));
  },
};

export const skills: Group = {
  unit: 'skills',
  sizes: [1, 300],
  async run({ court, time, view }, count) {
    for (let index = 0; index < count; index += 1) {
      court.write(
        `pack/s${index}/SKILL.md`,
        `---\nname: s${index}\ndescription: Use for job ${index}.\n---\n${prose(5000)}`,
      );
      for (let note = 0; note < 5; note += 1) court.write(`pack/s${index}/notes/${note}.md`, prose(5000));
    }
    await time('install', () => court.post('/api/skills/install', { source: 'pack' }));
    await time('list', () => court.get('/api/skills'));
    await time('grant', () => court.send('PUT', '/api/officials/works/skills/s0'));
    await time('load_skill', () => court.perform(call('load_skill', { name: 's0' })));
    await view('skills', 'settings/skills', (page) => page.getByText('Use for job 0.'));
  },
};
