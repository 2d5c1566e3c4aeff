import type { Grant } from '../../../shared/events/tools.ts';
import { grantText } from '../../../shared/rules.ts';
import { messages } from '../../i18n/index.ts';
import { traitOf } from '../../store/court.ts';

export const t = messages({
  title: ['Allow rules', '准行规则', '准行規則'],
  hint: ['Calls that run without asking you', '无需御批即可执行的调用', '無需御批即可執行的呼叫'],
  none: ['Every high-risk call is put to you', '每个高风险调用都会请您御批', '每個高風險呼叫都會請您御批'],
  howTo: [
    'To make a rule, choose “Allow for this edict” or “Always in this project” when an official asks.',
    '官员请批时，选择“本道圣旨内准行”或“此项目一律准行”，即可立下规则。',
    '官員請批時，選擇「本道聖旨內准行」或「此專案一律准行」，即可立下規則。',
  ],
  forEdict: ['Allow for this edict', '本道圣旨内准行', '本道聖旨內准行'],
  always: ['Always in this project', '此项目一律准行', '此專案一律准行'],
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
  no_draft: [
    'Without a draft, every command that may change files is asked for.',
    '没有草稿时，凡可能改动文件的命令都须御批。',
    '沒有草稿時，凡可能變更檔案的指令都須御批。',
  ],
  commands: ['Commands', '命令', '指令'],
  commandsHint: ['How they run, and when you are asked', '如何执行，何时请批', '如何執行，何時請批'],
  draft: [
    'Commands run in a sandbox, on a draft of the project. By default you are asked only about the network, deleting your files, keys, files that other programs run, and repository history.',
    '命令在沙箱中、项目的草稿上执行。默认只有联网、删除您的文件，以及改动密钥、其他程序会执行的文件或仓库历史时，才会请您御批。',
    '指令在沙箱中、專案的草稿上執行。預設只有連網、刪除您的檔案，以及變更金鑰、其他程式會執行的檔案或儲存庫歷史時，才會請您御批。',
  ],
  oldBubblewrap: [
    'Commands run in a sandbox, on a draft of the project. This bubblewrap is older than 0.11, so each is asked for first, unless it only reads.',
    '命令在沙箱中、项目的草稿上执行。bubblewrap 低于 0.11 版，因此除只读的以外，每条都先请批。',
    '指令在沙箱中、專案的草稿上執行。bubblewrap 低於 0.11 版，因此除唯讀的以外，每條都先請批。',
  ],
  sandbox: [
    'Commands run in a sandbox but without a draft ({why}), so each is asked for first, unless it only reads.',
    '命令在沙箱中执行，但没有草稿（{why}），因此除只读的以外，每条都先请批。',
    '指令在沙箱中執行，但沒有草稿（{why}），因此除唯讀的以外，每條都先請批。',
  ],
  askAlways: ['Ask me before every command', '每条命令执行前都请批', '每條指令執行前都請批'],
  readable: ['Also readable', '另可读取', '另可讀取'],
  readableHint: [
    'Files and folders outside the project that commands may read, one on each line',
    '命令可以读取的项目以外的文件和文件夹，每行一个',
    '指令可以讀取的專案以外的檔案和資料夾，每行一個',
  ],
  kept: ['Undo', '撤销', '復原'],
  keptHint: [
    'Earlier versions of the files that edicts changed',
    '圣旨改动过的文件的旧版本',
    '聖旨變更過的檔案的舊版本',
  ],
  keptSize: [
    '{size} kept, for {n, plural, one {# edict} other {# edicts}}.',
    '已为 {n} 道圣旨留存 {size}。',
    '已為 {n} 道聖旨留存 {size}。',
  ],
  keepFor: ['Keep them', '留存期限', '留存期限'],
  keepForHint: [
    'You are told at least three days before an undo lapses',
    '撤销失效前至少三天会通知您',
    '復原失效前至少三天會通知您',
  ],
  untilDeleted: ['Until the memorial is deleted', '直到奏折被删除', '直到奏摺被刪除'],
  days: ['For {n, plural, one {# day} other {# days}}', '{n} 天', '{n} 天'],
  lapses: ['can be undone until {time}.', '可撤销至 {time}。', '可復原至 {time}。'],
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
  if (traitOf(grant.tool) === 'executes') return t(grant.open ? 'open' : 'exactly', { text });
  if (grant.tool === 'delete_file') return t('deletions');
  return t(traitOf(grant.tool) === 'network' && grant.words ? 'site' : 'tool', { text });
}
