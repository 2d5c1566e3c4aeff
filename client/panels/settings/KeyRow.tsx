import type { ReactElement } from 'react';
import type { SettingsView } from '../../../shared/setup.ts';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { Form } from '../../ui/Form.tsx';
import { Badge, Button } from '../../ui/index.ts';
import { t } from './words.ts';

export function KeyRow({ name, source }: SettingsView['keys'][number]): ReactElement {
  const save = (value: string | null): Promise<unknown> => api('setKey', { name, body: { value } });
  return (
    <Form submit={(values, form) => save(String(values.get('key'))).then(() => form.reset())}>
      {(action) => (
        <div className="row key-row">
          <code>{name}</code>
          <Badge tone={source ? 'good' : 'warn'}>{t(source ?? 'missing')}</Badge>
          <input name="key" type="password" autoComplete="off" required aria-label={t('newKey', { name })} />
          <Button type="submit">{common('save')}</Button>
          {source === 'saved' && (
            <Button kind="danger" onClick={() => action.run(() => save(null))}>
              {t('forget')}
            </Button>
          )}
        </div>
      )}
    </Form>
  );
}
