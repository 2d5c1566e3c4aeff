import { messages } from '../../i18n/index.ts';
import { api } from '../../store/api.ts';
import { currentProject } from '../../store/projects.ts';
import { navigate } from '../../store/route.ts';
import type { Command } from '../features.ts';
import { pressAt } from '../palette/controls.ts';

const t = messages({
  use: ['Use the template: {name}', '使用模板：{name}', '使用範本：{name}'],
  run: ['Run now: {name}', '立即办理：{name}', '立即辦理：{name}'],
});

export async function routineCommands(): Promise<Command[]> {
  const [templates, schedules] = await Promise.all([api('listTemplates'), api('listSchedules')]);
  const isHere = ({ project = currentProject() }: { project?: string }): boolean => project === currentProject();
  return [
    ...templates
      .filter(isHere)
      .map(({ name }) => ({ label: t('use', { name }), run: () => pressAt(['routines'], `use ${name}`) })),
    ...schedules.filter(isHere).map(({ name }) => ({
      label: t('run', { name }),
      run: async () => navigate('memorials', (await api('runSchedule', { name })).id),
    })),
  ];
}
