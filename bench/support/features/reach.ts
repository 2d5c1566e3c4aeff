import { join } from 'node:path';
import { BOT_TOKEN, startBotApi } from '../../../tests/channels/bot-api.ts';
import { referenceServer, scriptedAgent } from '../../../tests/integrations/support/programs.ts';
import { waitFor } from '../../../tests/support/harness.ts';
import { call } from '../../../tests/support/model-server.ts';
import { prose, times } from '../gauged-court.ts';
import type { Group } from './group.ts';

const CHAT = 7001;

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

export const routines: Group = {
  unit: 'schedules and as many templates',
  sizes: [1, 200],
  async run({ court, time, view }, count) {
    const schedule = (index: number) => ({
      cron: `${index % 60} 8 29 2 *`,
      timeZone: 'Asia/Shanghai',
      text: prose(200),
    });
    const template = () => ({ text: `${prose(200)} {{file}}` });
    court.configure({
      schedules: Object.fromEntries(times(count, (index) => [`Briefing ${index}`, schedule(index)])),
      templates: Object.fromEntries(times(count, (index) => [`Letter ${index}`, template()])),
    });
    await court.restart();
    await time('list schedules', () => court.get('/api/schedules'));
    await time('save a schedule', () => court.send('PUT', '/api/schedules/More', schedule(0)));
    await time('issue from a template', async () =>
      court.settled((await court.post('/api/templates/Letter 0/issue', { values: { file: 'a' } })).id),
    );
    await view('routines', 'routines', (page) => page.getByText('Briefing 0'));
  },
};

export const telegram: Group = {
  unit: 'characters of reply',
  sizes: [100, 10_000],
  async run({ court, time }, length) {
    const bot = await startBotApi();
    court.configure({ telegram: { apiRoot: bot.apiRoot, chats: [CHAT] } });
    await court.restart();
    await court.send('PATCH', '/api/telegram', { token: BOT_TOKEN });
    await waitFor(async () => (await court.get('/api/telegram')).bot);
    court.model.script = () => `${prose(length)} Finis.`;
    await time('from a message to the whole reply', () => {
      bot.write(CHAT, 'Hello');
      return bot.received('Finis.');
    });
    await court.stop();
    bot.close();
  },
};
