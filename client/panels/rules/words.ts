import type { Grant } from '../../../shared/events/tools.ts';
import { grantText } from '../../../shared/rules.ts';
import { messages } from '../../i18n/index.ts';

export const t = messages({
  title: ['Allow rules', '准行规则', '准行規則'],
  hint: ['Calls that run without asking you', '无需御批即可执行的调用', '無需御批即可執行的呼叫'],
  none: ['Every high-risk call is put to you', '每个高风险调用都会请您御批', '每個高風險呼叫都會請您御批'],
  howTo: [
    'To make a rule, choose “Allow for this edict” or “Always in this workspace” when an official asks.',
    '官员请批时，选择“本道圣旨内准行”或“此工作区一律准行”，即可立下规则。',
    '官員請批時，選擇「本道聖旨內准行」或「此工作區一律准行」，即可立下規則。',
  ],
  forEdict: ['Allow for this edict', '本道圣旨内准行', '本道聖旨內准行'],
  always: ['Always in this workspace', '此工作区一律准行', '此工作區一律准行'],
  covers: ['The rule covers', '规则适用于', '規則適用於'],
  exactly: ['only {text}', '仅限 {text}', '僅限 {text}'],
  open: ['{text} (any arguments)', '{text}（任意参数）', '{text}（任意參數）'],
  site: ['any page of {text}', '{text} 的任何页面', '{text} 的任何頁面'],
  deletions: ['deleting any ordinary file', '删除任何普通文件', '刪除任何一般檔案'],
  tool: ['every call of {text}', '{text} 的所有调用', '{text} 的所有呼叫'],
  network: ['with network', '可联网', '可連網'],
  compound: [
    'No rule can cover a list, pipe, redirection, variable or wildcard.',
    '含多条命令、管道、重定向、变量或通配符的命令不能立规则。',
    '含多條指令、管線、重新導向、變數或萬用字元的指令不能立規則。',
  ],
  no_sandbox: [
    'Without a sandbox, every command is asked for.',
    '没有沙箱时，每条命令都须御批。',
    '沒有沙箱時，每條指令都須御批。',
  ],
  sandboxed: [
    'Commands run in a sandbox: they write only in the workspace, and have no network unless you grant it.',
    '命令在沙箱中运行：只能写入工作区，未经准许不能联网。',
    '指令在沙箱中執行：只能寫入工作區，未經准許不能連網。',
  ],
  unconfined: [
    'There is no sandbox ({why}), so rules for commands do not apply and every command is asked for.',
    '没有沙箱（{why}），命令规则不生效，每条命令都须御批。',
    '沒有沙箱（{why}），指令規則不生效，每條指令都須御批。',
  ],
  allowed: ['Allowed', '准行', '准行'],
  holds: ['Holds', '范围', '範圍'],
  made: ['Made', '订立于', '訂立於'],
  forGood: ['Always', '一律', '一律'],
  oneEdict: ['For one edict', '仅一道圣旨', '僅一道聖旨'],
  revoke: ['Revoke', '撤销', '撤銷'],
});

export function describeGrant(grant: Grant): string {
  const text = grantText(grant);
  if (grant.tool === 'run_command') return t(grant.open ? 'open' : 'exactly', { text });
  if (grant.tool === 'delete_file') return t('deletions');
  return t(grant.tool === 'fetch_url' ? 'site' : 'tool', { text });
}
