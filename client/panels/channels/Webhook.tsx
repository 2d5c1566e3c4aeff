import { type ReactElement, useState } from 'react';
import type { WebhookView } from '../../../shared/channels.ts';
import type { BodyOf } from '../../../shared/routes/index.ts';
import type { TidingType, WebhookSettings } from '../../../shared/settings/channels.ts';
import { messages } from '../../i18n/index.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Badge, Button, Check, Field, FormDialog, Loaded, Options, Panel, Problem } from '../../ui/index.ts';
import { textOf, useEntries } from '../entries/data.ts';
import { EditButton, Entry, Group, RemoveButton } from '../entries/parts.tsx';

const FORMATS: Record<string, string> = { json: 'JSON', slack: 'Slack', discord: 'Discord' };
const TYPES: TidingType[] = ['approval.requested', 'question.asked', 'edict.paused', 'edict.finished'];

const t = messages({
  hint: [
    'Sends signed news to another chat tool or a program of yours.',
    '把带签名的消息发给其他聊天工具或您自己的程序。',
    '把帶簽章的訊息傳給其他聊天工具或您自己的程式。',
  ],
  add: ['Add a webhook', '添加 Webhook', '新增 Webhook'],
  url: ['Address', '地址', '網址'],
  format: ['Format', '格式', '格式'],
  events: ['Send when', '何时发送', '何時傳送'],
  'approval.requested': ['An approval waits', '有事待御批', '有事待御批'],
  'question.asked': ['An official asks', '官员请示', '官員請示'],
  'edict.paused': ['A budget is spent', '预算用尽', '預算用盡'],
  'edict.finished': ['An edict ends', '圣旨办完', '聖旨辦完'],
  secret: ['The signing secret, shown only now:', '签名密钥只显示这一次：', '簽章金鑰只顯示這一次：'],
  test: ['Send a test', '发送测试', '傳送測試'],
  delivered: ['Delivered', '已送达', '已送達'],
  waiting: ['{n} waiting', '{n} 条待发', '{n} 則待傳'],
});

function Hook({
  settings,
  waiting,
  problem,
  onEdit,
}: WebhookView & { settings: WebhookSettings; onEdit(): void }): ReactElement {
  const { run, busy, error } = useAction();
  const [delivered, setDelivered] = useState(false);
  const badges = (
    <>
      {problem && waiting > 0 && <Badge tone="warn">{t('waiting', { n: waiting })}</Badge>}
      {delivered && !busy && <Badge tone="good">{t('delivered')}</Badge>}
    </>
  );
  const actions = (
    <>
      <Button small disabled={busy} onClick={async () => setDelivered(await run(() => api('testWebhook')))}>
        {t('test')}
      </Button>
      <EditButton name="Webhook" onClick={onEdit} />
      <RemoveButton name="Webhook" remove={() => api('deleteWebhook')} />
    </>
  );
  return (
    <Entry name={FORMATS[settings.format] ?? settings.format} badges={badges} actions={actions}>
      <p className="muted entry-code">{settings.url}</p>
      <p>{(settings.events ?? TYPES).map((type) => t(type)).join(' · ')}</p>
      <Problem error={error ?? problem} />
    </Entry>
  );
}

export function Webhook(): ReactElement {
  const webhook = useEntries('getWebhook');
  const present = webhook.data?.settings;
  const [editing, setEditing] = useState(false);
  const [secret, setSecret] = useState<string>();
  async function save(values: FormData): Promise<void> {
    const chosen = values.getAll('events');
    const events = chosen.length < TYPES.length ? chosen : undefined;
    const body = { ...present, url: textOf(values, 'url'), format: textOf(values, 'format'), events };
    setSecret((await api('saveWebhook', { body: body as BodyOf<'saveWebhook'> })).secret);
  }
  return (
    <Panel title="Webhook" hint={t('hint')}>
      <Loaded from={webhook}>
        {({ settings, ...view }) =>
          settings ? (
            <Hook {...view} settings={settings} onEdit={() => setEditing(true)} />
          ) : (
            <div>
              <Button onClick={() => setEditing(true)}>{t('add')}</Button>
            </div>
          )
        }
      </Loaded>
      {secret && present && (
        <div className="note tone-info" role="status">
          <span>
            {t('secret')} <code>{secret}</code>
          </span>
        </div>
      )}
      {editing && (
        <FormDialog title="Webhook" submit={save} onClose={() => setEditing(false)}>
          <Field label={t('url')}>
            <input name="url" required defaultValue={present?.url} placeholder="https://" />
          </Field>
          <Field label={t('format')}>
            <select name="format" defaultValue={present?.format}>
              <Options values={Object.keys(FORMATS)} nameOf={(format) => FORMATS[format] ?? format} />
            </select>
          </Field>
          <Group legend={t('events')}>
            <div className="entry-checks">
              {TYPES.map((type) => (
                <Check key={type} name="events" value={type} defaultChecked={present?.events?.includes(type) ?? true}>
                  {t(type)}
                </Check>
              ))}
            </div>
          </Group>
        </FormDialog>
      )}
    </Panel>
  );
}
