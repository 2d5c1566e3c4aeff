import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { say, type Text } from '../../i18n/index.ts';
import { LANGUAGE_OPTIONS } from '../../i18n/languages.ts';
import { officialMeaning, officialName, PRIORITIES, priorityName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { signOut } from '../../store/connection.ts';
import { courtStore } from '../../store/court.ts';
import { addressEdict, beginEdict } from '../../store/draft.ts';
import { openFile } from '../../store/files.ts';
import { preferences } from '../../store/preferences.ts';
import { navigate } from '../../store/route.ts';
import { showWorkOf } from '../archive/Archive.tsx';
import { type Command, slot } from '../features.ts';
import { filesOf } from '../files/changes.ts';
import { showPetition, waitingPetitions } from '../petitions/desk.ts';
import { pressAt } from './controls.ts';
import { t } from './words.ts';

const SETTINGS: Text = ['Settings', '设置', '設定'];

/** It is found by its words in any language, so nobody has to change their keyboard first. */
const command = (label: Text, run: Command['run'], hint?: Text): Command => ({
  label: say(label),
  hint: hint && say(hint),
  keywords: [...label, ...(hint ?? [])].join(' '),
  run,
});

export function views(): Command[] {
  const view = (label: Text, address: string[], hint?: Text) => command(label, () => navigate(...address), hint);
  return [
    view(['Court', '朝堂', '朝堂'], [], ['palace and memorials', '宫城与奏折', '宮城與奏摺']),
    view(['Morning audience', '早朝', '早朝'], ['audience'], ['since your last visit', '上次来访以来', '上次來訪以來']),
    ...slot('tabs').map(({ id, label, meaning }) => view(label, [id], meaning)),
    view(['Documents', '典籍', '典籍'], ['vault', 'documents'], ['Vault', '记忆库', '記憶庫']),
    view(SETTINGS, ['settings']),
    ...slot('settings').map(({ id, label }) => view(label, ['settings', id], SETTINGS)),
    view(['Watch a recording', '观看录像', '觀看錄影'], ['recording']),
  ];
}

/** Actions whose buttons are on other views: the words, the view, and the button's `data-command`. */
const ELSEWHERE: [label: Text, address: string[], name: string][] = [
  [['Add a memory', '新增记忆', '新增記憶'], ['vault'], 'add-memory'],
  [['Export the vault', '导出记忆库', '匯出記憶庫'], ['vault'], 'export-vault'],
  [['Follow a folder', '跟踪文件夹', '追蹤資料夾'], ['vault', 'documents'], 'follow-folder'],
  [['Upload documents', '上传典籍', '上傳典籍'], ['vault', 'documents'], 'upload-documents'],
  [['Import into the vault', '导入记忆库', '匯入記憶庫'], ['vault'], 'import-vault'],
  [['New protocol', '新建章程', '新增章程'], ['protocols'], 'new-protocol'],
  [['New template', '新建模板', '新增範本'], ['routines'], 'new-template'],
  [['New standing edict', '新建定时圣旨', '新增定時聖旨'], ['routines'], 'new-schedule'],
  [['Appoint an official', '任命官员', '任命官員'], ['settings', 'officials'], 'appoint'],
  [['Write a skill', '编写技能', '撰寫技能'], ['settings', 'skills'], 'write-skill'],
  [['Add an MCP server', '添加 MCP 服务器', '新增 MCP 伺服器'], ['settings', 'mcp'], 'add-mcp'],
];

export function actions(): Command[] {
  const { session, roster, language } = courtStore.getState();
  const review = command(['Review what waits for you', '批阅待批事项', '批閱待批事項'], () => showPetition());
  return [
    command(['New edict', '新圣旨', '新聖旨'], () => beginEdict()),
    ...(waitingPetitions().length > 0 ? [review] : []),
    session.open
      ? command(['Adjourn', '退朝', '退朝'], () => api('adjournCourt'))
      : command(['Open court', '上朝', '上朝'], () => api('openCourt')),
    ...ELSEWHERE.map(([label, address, name]) => command(label, () => pressAt(address, name))),
    ...roster.map(({ id }) => ({
      label: t('edictTo', { name: officialName(id) }),
      hint: officialMeaning(id),
      keywords: id,
      run: () => addressEdict(id),
    })),
    ...roster.map(({ id }) => ({
      label: t('workOf', { name: officialName(id) }),
      keywords: id,
      run() {
        showWorkOf(id);
        navigate();
      },
    })),
    ...LANGUAGE_OPTIONS.filter(({ value }) => value !== language).map(({ value, label }) =>
      command([label, label, label], () => preferences.setState({ language: value }), ['Language', '语言', '語言']),
    ),
    command(['Sign out of this browser', '在本浏览器退出登录', '在本瀏覽器登出'], signOut),
  ];
}

export function priorities({ id, status, priority: present }: Memorial): Command[] {
  return PRIORITIES.filter((priority) => isLive(status) && priority !== present).map((priority) => ({
    label: t('priority', { name: priorityName(priority) }),
    run: () => api('prioritiseEdict', { id, body: { priority } }),
  }));
}

export const files = (memorial: Memorial): Command[] =>
  filesOf(memorial).map(({ path }) => ({ label: path, run: () => openFile(memorial.id, path) }));
