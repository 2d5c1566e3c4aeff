import { prose, times } from '../gauged-court.ts';
import type { Group } from './group.ts';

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
