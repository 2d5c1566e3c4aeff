import type { Text } from '../index.ts';

/** Why the server refused a request of the page. */
export default [
  ['There is no edict {id}.', '没有圣旨 {id}。', '沒有聖旨 {id}。'],
  ['There is no official "{id}".', '没有官员“{id}”。', '沒有官員「{id}」。'],
  ['There is no protocol {id}.', '没有章程 {id}。', '沒有章程 {id}。'],
  ['This edict has already ended as {status}.', '这道圣旨已经结束（{status}）。', '這道聖旨已經結束（{status}）。'],
  [
    'This edict is not finished. Cancel it before you delete it.',
    '这道圣旨尚未结束，请先撤回再删除。',
    '這道聖旨尚未結束，請先撤回再刪除。',
  ],
  [
    'This approval has already been decided, or its edict has ended.',
    '此事已经批过，或圣旨已结束。',
    '此事已經批過，或聖旨已結束。',
  ],
  [
    'This question has already been answered, or its edict has ended.',
    '这个问题已经答复，或圣旨已结束。',
    '這個問題已經答覆，或聖旨已結束。',
  ],
  ['{official} is not at work on this edict.', '{official}没有在办这道圣旨。', '{official}沒有在辦這道聖旨。'],
  [
    'Nothing here has failed, so there is nothing to try again.',
    '这里没有失败的差事，无需重试。',
    '這裡沒有失敗的差事，無需重試。',
  ],
  [
    '{n} edicts are unfinished already. Let some end, or cancel them.',
    '已有 {n} 道圣旨未办完，请等一些办结，或将其撤回。',
    '已有 {n} 道聖旨未辦完，請等一些辦結，或將其撤回。',
  ],
  [
    'An edict goes to an official or follows a protocol, not both.',
    '圣旨要么交给某位官员，要么依章程办理，不能兼选。',
    '聖旨要麼交給某位官員，要麼依章程辦理，不能兼選。',
  ],
  ['The workspace {path} is not a folder.', '工作区 {path} 不是文件夹。', '工作區 {path} 不是資料夾。'],
  [
    'An official is changing files. Pause or cancel the edict first.',
    '有官员正在改动文件，请先暂停或撤回圣旨。',
    '有官員正在變更檔案，請先暫停或撤回聖旨。',
  ],
  ['{path} holds keys, so it is not shown.', '{path} 含有密钥，因此不予显示。', '{path} 含有金鑰，因此不予顯示。'],
  [
    'The value of {name} is hidden. Type it again.',
    '{name} 的值已隐藏，请重新输入。',
    '{name} 的值已隱藏，請重新輸入。',
  ],
  ['{path} no longer exists.', '{path} 已不存在。', '{path} 已不存在。'],
  ['{path} holds no text.', '{path} 里没有文字。', '{path} 裡沒有文字。'],
  [
    '{path} is not UTF-8 text. If it is text in another encoding, save it as UTF-8.',
    '{path} 不是 UTF-8 文本。如果是 GBK 等其他编码，请另存为 UTF-8。',
    '{path} 不是 UTF-8 文字。如果是 Big5 等其他編碼，請另存為 UTF-8。',
  ],
  [
    '{path} is in a format that cannot be read. Save it as {format}.',
    '无法读取 {path} 的格式，请另存为 {format}。',
    '無法讀取 {path} 的格式，請另存為 {format}。',
  ],
  ['The body is larger than the limit of {n} bytes.', '内容超过了 {n} 字节的上限。', '內容超過了 {n} 位元組的上限。'],
  [
    'court.yaml has changed since you opened it. Copy your changes and reload it.',
    'court.yaml 在您打开之后有变动。请复制您的修改，再重新载入。',
    'court.yaml 在您開啟之後有變動。請複製您的修改，再重新載入。',
  ],
  [
    'That is not a key: it is empty, or has a space, quote or non-ASCII character.',
    '这不是密钥：它是空的，或含有空格、引号或非 ASCII 字符。',
    '這不是金鑰：它是空的，或含有空格、引號或非 ASCII 字元。',
  ],
  [
    'The name of a protocol is up to {n} letters, digits, - and _.',
    '章程名称至多 {n} 个字符，只能用文字、数字、- 和 _。',
    '章程名稱至多 {n} 個字元，只能用文字、數字、- 和 _。',
  ],
  ['"{cron}" is no cron expression: {text}', '“{cron}”不是 Cron 表达式：{text}', '「{cron}」不是 Cron 運算式：{text}'],
] satisfies Text[];
