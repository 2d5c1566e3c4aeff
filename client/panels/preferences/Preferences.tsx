import { type ReactElement, useState } from 'react';
import { useStore } from 'zustand';
import { messages } from '../../i18n/index.ts';
import { LANGUAGE_OPTIONS } from '../../i18n/languages.ts';
import { signOut } from '../../store/connection.ts';
import type { Language } from '../../store/court.ts';
import { preferences } from '../../store/preferences.ts';
import { chime } from '../../ui/chime.ts';
import { Button, Check, Choice, Panel, Problem } from '../../ui/index.ts';

const t = messages({
  language: ['Language', '语言', '語言'],
  languageHint: ['Officials answer in the language of the edict.', '官员用圣旨的语言回答。', '官員用聖旨的語言回答。'],
  browser: ['As the browser', '跟随浏览器', '跟隨瀏覽器'],
  alerts: ['Alerts', '提醒', '提醒'],
  alertsHint: ['When an approval or a question waits for you.', '有待批事项或提问时。', '有待批事項或提問時。'],
  notify: [
    'Show a notification when this tab is not in front, also when an edict ends',
    '本标签页不在前台时显示通知（办结时也通知）',
    '本分頁不在前景時顯示通知（辦結時也通知）',
  ],
  chime: ['Ring a chime', '响铃', '響鈴'],
  blocked: [
    'The browser refused. Allow notifications for this site; away from localhost they also need HTTPS.',
    '浏览器拒绝了请求。请允许本站通知；非 localhost 地址还需要 HTTPS。',
    '瀏覽器拒絕了請求。請允許本站通知；非 localhost 位址還需要 HTTPS。',
  ],
  keys: ['Keyboard', '快捷键', '快速鍵'],
  palette: ['Search and commands', '搜索与命令', '搜尋與指令'],
  quote: ['Ask about the selected text', '就选中的文字追问', '就選取的文字追問'],
  toEdict: ['Write a new edict', '写新圣旨', '寫新聖旨'],
  send: ['Send; with Shift, a new line', '发送；加 Shift 换行', '傳送；加 Shift 換行'],
  toPetition: ['Go to what waits for you', '转到待批事项', '前往待批事項'],
  decide: ['Approve or reject, once there', '在待批事项中批准或驳回', '在待批事項中批准或駁回'],
  later: ['Close a card, or decide later', '关闭卡片，或稍后再批', '關閉卡片，或稍後再批'],
  steps: ['Move through the decision tree', '在决策树中移动', '在決策樹中移動'],
  signOut: ['Sign out of this browser', '在本浏览器退出登录', '在本瀏覽器登出'],
});

const KEYS = {
  'Ctrl+K, ⌘K': 'palette',
  '/': 'toEdict',
  R: 'quote',
  Enter: 'send',
  'Alt+A': 'toPetition',
  'Alt+Y, Alt+N': 'decide',
  Esc: 'later',
  '↑ ↓': 'steps',
} as const;

export default function Preferences(): ReactElement {
  const chosen = useStore(preferences);
  const [blocked, setBlocked] = useState(false);
  async function setNotify(wanted: boolean): Promise<void> {
    const notify = wanted && (await window.Notification?.requestPermission()) === 'granted';
    preferences.setState({ notify });
    setBlocked(wanted && !notify);
  }
  return (
    <>
      <Panel title={t('language')} hint={t('languageHint')}>
        <div className="scroll-x">
          <Choice<Language | ''>
            label={t('language')}
            value={chosen.language ?? ''}
            onChange={(language) => preferences.setState({ language: language || null })}
            options={[{ value: '', label: t('browser') }, ...LANGUAGE_OPTIONS]}
          />
        </div>
      </Panel>
      <Panel title={t('alerts')} hint={t('alertsHint')}>
        <Check checked={chosen.notify} onChange={(event) => setNotify(event.target.checked)}>
          {t('notify')}
        </Check>
        <Problem error={blocked ? t('blocked') : null} />
        <Check
          checked={chosen.chime}
          onChange={({ target: { checked } }) => {
            preferences.setState({ chime: checked });
            if (checked) chime();
          }}
        >
          {t('chime')}
        </Check>
      </Panel>
      <Panel title={t('keys')}>
        <table>
          <tbody>
            {Object.entries(KEYS).map(([keys, meaning]) => (
              <tr key={keys}>
                <th scope="row">
                  <kbd>{keys}</kbd>
                </th>
                <td>{t(meaning)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Panel>
      <div>
        <Button onClick={signOut}>{t('signOut')}</Button>
      </div>
    </>
  );
}
