import { type ReactElement, useState } from 'react';
import { renderSVG } from 'uqr';
import type { TelegramView } from '../../../shared/channels.ts';
import type { TelegramSettings } from '../../../shared/settings/channels.ts';
import { messages } from '../../i18n/index.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Badge, Button, Check, Field, FormDialog, Loaded, Panel, Problem } from '../../ui/index.ts';
import { textOf, useEntries } from '../entries/data.ts';
import { EditButton, Entry, RemoveButton } from '../entries/parts.tsx';

const t = messages({
  hint: [
    'Issue edicts, answer and approve from your phone.',
    '在手机上颁旨、答复、御批。',
    '在手機上頒旨、答覆、御批。',
  ],
  connect: ['Connect a bot', '连接机器人', '連接機器人'],
  token: ['Bot token', '机器人令牌', '機器人權杖'],
  tokenHint: [
    'Send /newbot to @BotFather in Telegram, and paste the token it gives you. Replies and approvals will pass through Telegram.',
    '在 Telegram 里向 @BotFather 发送 /newbot，把得到的令牌贴在这里。回奏与御批的内容会经过 Telegram。',
    '在 Telegram 裡向 @BotFather 傳送 /newbot，把得到的權杖貼在這裡。回奏與御批的內容會經過 Telegram。',
  ],
  bot: ['Bot', '机器人', '機器人'],
  connected: ['Connected', '已连接', '已連線'],
  connecting: ['Connecting…', '连接中…', '連線中…'],
  pair: ['Pair a chat', '配对聊天', '配對聊天'],
  scan: ['The link as a QR code', '链接的二维码', '連結的 QR 碼'],
  open: ['Scan or open this link and press Start', '扫码或打开此链接，再点“开始”', '掃碼或開啟此連結，再點「開始」'],
  orSend: [
    'or send the bot this code within ten minutes:',
    '或在十分钟内把这串配对码发给机器人：',
    '或在十分鐘內把這串配對碼傳給機器人：',
  ],
  unpaired: [
    'The bot listens to nobody until you pair a chat.',
    '配对之前，机器人不听任何人的话。',
    '配對之前，機器人不聽任何人的話。',
  ],
  chat: ['Chat {id}', '聊天 {id}', '聊天 {id}'],
  paired: ['Paired', '已配对', '已配對'],
  replies: [
    'Also send the replies to edicts issued here',
    '在网页上颁的旨，回奏也发过去',
    '在網頁上頒的旨，回奏也傳過去',
  ],
});

function Pairing({ chats, ready }: { chats: number[]; ready: boolean }): ReactElement {
  const { run, error } = useAction();
  const [offer, setOffer] = useState<{ code: string; link: string }>();
  return (
    <>
      {chats.map((id) => (
        <div key={id} className="row">
          {t('chat', { id })} <Badge tone="good">{t('paired')}</Badge>
          <RemoveButton name={t('chat', { id })} remove={() => api('unpairChat', { id: String(id) })} />
        </div>
      ))}
      <div className="row">
        <Button
          kind={chats.length ? 'plain' : 'primary'}
          disabled={!ready}
          onClick={() => run(async () => setOffer(await api('offerPairing')))}
        >
          {t('pair')}
        </Button>
        {chats.length === 0 && <span className="muted">{t('unpaired')}</span>}
      </div>
      {offer && (
        <div className="note tone-info" role="status">
          <img
            src={`data:image/svg+xml,${encodeURIComponent(renderSVG(offer.link, { border: 4 }))}`}
            width={148}
            height={148}
            alt={t('scan')}
          />
          <span className="entry-pairing">
            <a href={offer.link} target="_blank" rel="noreferrer">
              {t('open')}
            </a>{' '}
            {t('orSend')} <code>{offer.code}</code>
          </span>
        </div>
      )}
      <Problem error={error} />
    </>
  );
}

function Bot({
  bot,
  problem,
  settings,
  onEdit,
}: TelegramView & { settings: TelegramSettings; onEdit(): void }): ReactElement {
  const { run, error } = useAction();
  const name = bot ? `@${bot}` : t('bot');
  const actions = (
    <>
      <EditButton name={t('token')} onClick={onEdit} />
      <RemoveButton name={name} remove={() => api('deleteTelegram')} />
    </>
  );
  return (
    <Entry
      name={name}
      badges={!problem && <Badge tone={bot ? 'good' : 'info'}>{t(bot ? 'connected' : 'connecting')}</Badge>}
      actions={actions}
    >
      <Problem error={error ?? problem} />
      {/* A new key takes down the code once it has paired a chat. */}
      <Pairing key={settings.chats.join()} chats={settings.chats} ready={bot !== undefined} />
      <Check
        checked={settings.replies === 'all'}
        onChange={({ target }) =>
          run(() => api('changeTelegram', { body: { replies: target.checked ? 'all' : 'own' } }))
        }
      >
        {t('replies')}
      </Check>
    </Entry>
  );
}

export function Telegram(): ReactElement {
  const telegram = useEntries('getTelegram');
  const [editing, setEditing] = useState(false);
  return (
    <Panel title="Telegram" hint={t('hint')}>
      <Loaded from={telegram}>
        {({ settings, ...view }) =>
          settings ? (
            <Bot {...view} settings={settings} onEdit={() => setEditing(true)} />
          ) : (
            <div>
              <Button kind="primary" onClick={() => setEditing(true)}>
                {t('connect')}
              </Button>
            </div>
          )
        }
      </Loaded>
      {editing && (
        <FormDialog
          title={t('connect')}
          submit={(values) => api('changeTelegram', { body: { token: textOf(values, 'token') } })}
          onClose={() => setEditing(false)}
        >
          <Field label={t('token')} hint={t('tokenHint')}>
            <input type="password" name="token" required autoComplete="off" />
          </Field>
        </FormDialog>
      )}
    </Panel>
  );
}
