import type { ReactElement } from 'react';
import type { SettingsView } from '../../shared/setup.ts';
import { messages, say } from '../i18n/index.ts';
import { slot } from '../panels/features.ts';
import { PetitionButton } from '../panels/petitions/Petitions.tsx';
import { ProjectButton } from '../panels/projects/ProjectButton.tsx';
import { api } from '../store/api.ts';
import { useAction, useCourt, useNotice } from '../store/hooks.ts';
import { href } from '../store/route.ts';
import { Button } from '../ui/index.ts';
import { Brand } from './Brand.tsx';

const t = messages({
  model: ['The model in use', '当前模型', '目前的模型'],
  pages: ['Pages', '页面', '頁面'],
  court: ['Court', '朝堂', '朝堂'],
  work: ['work', '工作', '工作'],
  settings: ['Settings', '设置', '設定'],
  open: ['Open court', '上朝', '上朝'],
  adjourn: ['Adjourn', '退朝', '退朝'],
  openHint: ['Open court: queued edicts start', '上朝：开始办理排队的圣旨', '上朝：開始辦理排隊的聖旨'],
  adjournHint: [
    'Adjourn: running work finishes, and nothing new starts',
    '退朝：办完手头的事，不再开始新任务',
    '退朝：辦完手頭的事，不再開始新任務',
  ],
});

function SessionButton(): ReactElement {
  const open = useCourt((state) => state.session.open);
  const online = useCourt((state) => state.connection === 'online');
  const { run, error } = useAction();
  return (
    <>
      {error && (
        <span role="alert" className="badge tone-bad">
          {error}
        </span>
      )}
      <Button
        className="session"
        kind={open ? 'plain' : 'primary'}
        icon={open ? 'moon' : 'sun'}
        label={t(open ? 'adjournHint' : 'openHint')}
        disabled={!online}
        onClick={() => run(() => api(open ? 'adjournCourt' : 'openCourt'))}
      >
        <span>{t(open ? 'adjourn' : 'open')}</span>
      </Button>
    </>
  );
}

export function TopBar({ current }: { current: string }): ReactElement {
  const model = useNotice<SettingsView>('settings')?.model;
  const tabs = [
    { id: '', label: t('court'), meaning: t('work') },
    ...slot('tabs').map(({ id, label, meaning }) => ({ id, label: say(label), meaning: meaning && say(meaning) })),
    { id: 'settings', label: t('settings'), meaning: undefined },
  ];
  return (
    <div className="top-bar lacquer">
      <Brand />
      <ProjectButton />
      <nav aria-label={t('pages')}>
        {tabs.map(({ id, label, meaning }) => (
          <a key={id} href={href(id)} title={meaning} aria-current={id === current ? 'page' : undefined}>
            {label} {meaning && <small>{meaning}</small>}
          </a>
        ))}
      </nav>
      <div className="top-actions">
        {model && (
          <a className="top-model clip" href={href('settings', 'models')} title={t('model')}>
            {model}
          </a>
        )}
        <PetitionButton />
        <SessionButton />
      </div>
    </div>
  );
}
