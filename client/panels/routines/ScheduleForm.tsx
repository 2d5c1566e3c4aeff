import { type ReactElement, useState } from 'react';
import type { Schedule } from '../../../shared/settings/routines.ts';
import { messages } from '../../i18n/index.ts';
import { Check, Field, FormDialog, Options, SuggestingInput } from '../../ui/index.ts';
import { textOf } from '../entries/data.ts';
import { EdictFields, type Edited, saveEdited } from './EdictFields.tsx';
import { cronOf, DAYS, daysName, timingOf } from './timing.ts';

const CRON = 'cron';

const t = messages({
  blanks: [
    '{{date}} and {{weekday}} fill themselves.',
    '{{date}} 和 {{weekday}} 会自动填入日期和星期。',
    '{{date}} 和 {{weekday}} 會自動填入日期和星期。',
  ],
  when: ['When', '何时', '何時'],
  time: ['Time', '时刻', '時刻'],
  cron: ['Cron expression', 'Cron 表达式', 'Cron 運算式'],
  cronHint: ['minute hour day month weekday', '分 时 日 月 周', '分 時 日 月 週'],
  timeZone: ['Time zone', '时区', '時區'],
  missed: [
    'If runs were missed while the server was off, make up one',
    '服务器关机期间错过的，开机后补办一次',
    '伺服器關機期間錯過的，開機後補辦一次',
  ],
});

export function ScheduleForm({
  title,
  edited,
  onClose,
}: {
  title: string;
  edited: Edited<Schedule>;
  onClose(): void;
}): ReactElement {
  const { cron, timeZone, missed } = edited.settings;
  const timing = timingOf(cron);
  const [days, setDays] = useState<string>(timing?.days ?? CRON);

  const save = (values: FormData): Promise<unknown> =>
    saveEdited('saveSchedule', edited, values, {
      cron: textOf(values, 'cron') ?? cronOf(days, textOf(values, 'time') ?? ''),
      timeZone: textOf(values, 'timeZone'),
      missed: values.has('missed') ? undefined : 'skip',
    });
  return (
    <FormDialog wide title={title} submit={save} onClose={onClose}>
      <EdictFields edited={edited} hint={t('blanks')} />
      <div className="entry-pair">
        <Field label={t('when')}>
          <select value={days} onChange={({ target }) => setDays(target.value)}>
            <Options values={DAYS} nameOf={daysName} />
            <option value={CRON}>{t('cron')}</option>
          </select>
        </Field>
        {days === CRON ? (
          <Field key="cron" label={t('cron')} hint={t('cronHint')}>
            <input className="entry-code" name="cron" required defaultValue={cron} />
          </Field>
        ) : (
          <Field key="time" label={t('time')}>
            <input type="time" name="time" required defaultValue={timing?.time ?? '08:00'} />
          </Field>
        )}
        <Field label={t('timeZone')}>
          <SuggestingInput name="timeZone" values={Intl.supportedValuesOf('timeZone')} defaultValue={timeZone} />
        </Field>
      </div>

      <Check name="missed" defaultChecked={missed !== 'skip'}>
        {t('missed')}
      </Check>
    </FormDialog>
  );
}
