import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { recentAmong } from '../../store/projects.ts';
import { navigate } from '../../store/route.ts';
import type { Command } from '../features.ts';
import { enterProject, showChooser } from './state.ts';
import { t } from './words.ts';

export async function projectCommands(): Promise<Command[]> {
  const others = recentAmong(await api('listProjects')).slice(1);
  return [
    ...others.map(({ name, path }) => ({ label: t('switchTo', { name }), hint: path, run: () => enterProject(path) })),
    { label: t('openFolder'), hint: common('project'), run: () => showChooser('open') },
    { label: t('newProject'), run: () => showChooser('new') },
    { label: t('files'), hint: common('project'), run: () => navigate('project') },
    { label: t('instructions'), hint: common('project'), run: () => navigate('project', 'instructions') },
  ];
}
