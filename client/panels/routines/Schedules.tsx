import { type ReactElement, useState } from 'react';
import type { ScheduleView } from '../../../shared/routines.ts';
import type { Schedule } from '../../../shared/settings/routines.ts';
import { formatTime } from '../../i18n/format.ts';
import { messages } from '../../i18n/index.ts';
import { translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { currentProject } from '../../store/projects.ts';
import { href } from '../../store/route.ts';
import { Badge, Button, Empty, Loaded, Panel, Problem } from '../../ui/index.ts';
import { useEntries } from '../entries/data.ts';
import { EditButton, Entry, RemoveButton } from '../entries/parts.tsx';
import { word } from '../entries/words.ts';
import { BadgeUnlessOwn, useOwn } from '../projects/belonging.tsx';
import type { Edited } from './EdictFields.tsx';
import { ScheduleForm } from './ScheduleForm.tsx';
import { daysName, timingOf } from './timing.ts';

const t = messages({
  title: ['Standing edicts', '定时圣旨', '定時聖旨'],
  hint: ['Issued on a schedule while the server runs.', '服务器运行期间按时自动颁下。', '伺服器執行期間按時自動頒下。'],
  add: ['New standing edict', '新建定时圣旨', '新增定時聖旨'],
  next: ['Next, by your clock: {time}', '下次（本地时间）：{time}', '下次（本地時間）：{time}'],
  last: ['Last: {time}', '上次：{time}', '上次：{time}'],
  paused: ['Paused', '已暂停', '已暫停'],
  pause: ['Pause', '暂停', '暫停'],
  resume: ['Resume', '恢复', '恢復'],
  run: ['Run now', '立即办理', '立即辦理'],
  none: ['No standing edict yet', '还没有定时圣旨', '還沒有定時聖旨'],
  tryExample: ['Set up a morning briefing', '设一份早朝简报', '設一份早朝簡報'],
  exampleName: ['Morning briefing', '早朝简报', '早朝簡報'],
  example: [
    'Today is {{weekday}}, {{date}}. From the notes in the project and what you remember, brief me in five lines: what is due, what is waiting, and what to do first.',
    '今天是 {{date}}。请根据项目里的笔记和你记得的事，用五行字告诉我：什么到期了，什么还悬着，先办哪一件。',
    '今天是 {{date}}。請根據專案裡的筆記和你記得的事，用五行字告訴我：什麼到期了，什麼還懸著，先辦哪一件。',
  ],
});

function Standing({ schedule, onEdit }: { schedule: ScheduleView; onEdit(): void }): ReactElement {
  const { name, settings, next, last, problem } = schedule;
  const { run, busy, error } = useAction();
  const timing = timingOf(settings.cron);
  const when = [timing ? `${daysName(timing.days)} ${timing.time}` : settings.cron, settings.timeZone].filter(Boolean);
  const lastTime = last && t('last', { time: formatTime(last.at) });
  const actions = (
    <>
      <Button small disabled={busy} onClick={() => run(() => api('runSchedule', { name }))}>
        {t('run')}
      </Button>
      <Button
        small
        kind="quiet"
        icon={settings.paused ? 'play' : 'pause'}
        label={t(settings.paused ? 'resume' : 'pause')}
        onClick={() =>
          run(() => api('saveSchedule', { name, body: { ...settings, paused: !settings.paused || undefined } }))
        }
      />
      <EditButton name={name} onClick={onEdit} />
      <RemoveButton name={name} remove={() => api('deleteSchedule', { name })} />
    </>
  );
  return (
    <Entry
      name={name}
      badges={
        <>
          <Badge tone="info">{when.join(' · ')}</Badge>
          <BadgeUnlessOwn path={schedule.project} />
        </>
      }
      actions={actions}
    >
      <p className="entry-excerpt">{settings.text}</p>
      <small className="row muted">
        {settings.paused && <Badge tone="warn">{t('paused')}</Badge>}
        {next && <span>{t('next', { time: formatTime(next) })}</span>}
        {last?.edictId && <a href={href('memorials', last.edictId)}>{lastTime}</a>}
      </small>
      <Problem error={error ?? problem ?? (last?.problem && `${lastTime} · ${translate(last.problem)}`)} />
    </Entry>
  );
}

export function Schedules(): ReactElement {
  const schedules = useEntries('listSchedules');
  const [shown, toggle] = useOwn(schedules.data, ({ project }) => project);
  const [edited, setEdited] = useState<Edited<Schedule>>();
  const begin = (name: string, text: string): void =>
    setEdited({
      name,
      settings: { text, cron: '0 8 * * 1-5', timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone },
      project: currentProject(),
      taken: schedules.data?.map((schedule) => schedule.name) ?? [],
    });
  const add = (
    <Button data-command="new-schedule" icon="plus" onClick={() => begin('', '')}>
      {t('add')}
    </Button>
  );
  return (
    <Panel
      title={t('title')}
      hint={t('hint')}
      actions={
        <>
          {toggle}
          {add}
        </>
      }
    >
      <Loaded from={schedules}>
        {() =>
          shown.map((schedule) => (
            <Standing key={schedule.name} schedule={schedule} onEdit={() => setEdited(schedule)} />
          ))
        }
      </Loaded>
      {schedules.data && shown.length === 0 && (
        <Empty official="chancellor" title={t('none')}>
          <Button onClick={() => begin(t('exampleName'), t('example'))}>{t('tryExample')}</Button>
        </Empty>
      )}
      {edited && (
        <ScheduleForm
          title={edited.taken ? t('add') : word('editNamed', { name: edited.name })}
          edited={edited}
          onClose={() => setEdited(undefined)}
        />
      )}
    </Panel>
  );
}
