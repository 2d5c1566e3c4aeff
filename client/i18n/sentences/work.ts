import type { Text } from '../index.ts';

/** How work ended or was held up, and why a call is put to the emperor. */
export default [
  [
    '{official} did not finish "{brief}": {cause}',
    '{official}未能办完“{brief}”：{cause}',
    '{official}未能辦完「{brief}」：{cause}',
  ],
  ['Nobody was given "{brief}": {cause}', '“{brief}”没有交给任何人：{cause}', '「{brief}」沒有交給任何人：{cause}'],
  [
    '{official} could not change {path}: {text}',
    '{official}未能改动 {path}：{text}',
    '{official}未能變更 {path}：{text}',
  ],
  [
    '{official} says that {path} was written, but there is no such file.',
    '{official}称已写入 {path}，但并没有这个文件。',
    '{official}稱已寫入 {path}，但並沒有這個檔案。',
  ],
  [
    'The reply says that {path} was written, but there is no such file.',
    '回奏称已写入 {path}，但并没有这个文件。',
    '回奏稱已寫入 {path}，但並沒有這個檔案。',
  ],
  ['It published no result.', '没有发布任何结果。', '沒有發布任何結果。'],
  ['The emperor stopped this work.', '皇上叫停了这件差事。', '皇上叫停了這件差事。'],
  ['The emperor cancelled the edict.', '皇上撤回了圣旨。', '皇上撤回了聖旨。'],
  ['The edict ended.', '圣旨已结束。', '聖旨已結束。'],
  ['The court stopped while it ran.', '运行期间服务器停止了。', '執行期間伺服器停止了。'],
  [
    'Stopped as a loop: the same call gave the same result {n} times.',
    '陷入循环，已叫停：同一调用 {n} 次得到相同的结果。',
    '陷入迴圈，已叫停：同一呼叫 {n} 次得到相同的結果。',
  ],
  ['Vermilion met a fault: {text}', 'Vermilion 出了故障：{text}', 'Vermilion 發生故障：{text}'],
  [
    'The budget of {cause} is spent. Resume to grant it again.',
    '预算（{cause}）已用完。追加预算即可继续。',
    '預算（{cause}）已用完。追加預算即可繼續。',
  ],
  ['{n} model calls', '{n} 次模型调用', '{n} 次模型呼叫'],
  ['{n} tokens', '{n} 词元', '{n} 詞元'],
  ['{n} minutes of work, summed over all officials,', '所有官员合计工作 {n} 分钟', '所有官員合計工作 {n} 分鐘'],
  [
    'This edict comes from a backup and may have gone on since. Check its files before you resume it.',
    '这道圣旨来自备份，备份之后可能还办理过。继续之前请先检查它的文件。',
    '這道聖旨來自備份，備份之後可能還辦理過。繼續之前請先檢查它的檔案。',
  ],
  ['The protocol reached {limit} ({n}).', '章程达到了 {limit} 的上限（{n}）。', '章程達到了 {limit} 的上限（{n}）。'],
  ['The protocol is going round in circles: {text}', '章程在原地打转：{text}', '章程在原地打轉：{text}'],
  ['The gate `{command}` did not pass: {text}', '关卡 `{command}` 未通过：{text}', '關卡 `{command}` 未通過：{text}'],
  ['The task "{title}" failed.', '任务“{title}”失败了。', '任務「{title}」失敗了。'],
  ['This call is high risk.', '这是高风险调用。', '這是高風險呼叫。'],
  ['It deletes {path}', '将删除 {path}', '將刪除 {path}'],
  ['It sends a request to {host}', '将向 {host} 发送请求', '將向 {host} 傳送請求'],
  ['It runs a command in the sandbox', '将在沙箱中执行命令', '將在沙箱中執行指令'],
  ['It runs a command without a sandbox', '将在没有沙箱的情况下执行命令', '將在沒有沙箱的情況下執行指令'],
  [
    'No sandbox: {reason}. The command can reach all your files, your keys and the network.',
    '没有沙箱：{reason}。这条命令能触及您的所有文件、密钥和网络。',
    '沒有沙箱：{reason}。這條指令能觸及您的所有檔案、金鑰和網路。',
  ],
  [
    'The command may use the network, this computer and your local network included.',
    '这条命令可以联网，包括本机和局域网。',
    '這條指令可以連網，包括本機和區域網路。',
  ],
  [
    'The workspace has over {n} files, so undo does not cover commands.',
    '工作区的文件超过 {n} 个，命令造成的改动无法撤销。',
    '工作區的檔案超過 {n} 個，指令造成的變更無法復原。',
  ],
  [
    "Undo does not cover git's commits, branches or index.",
    '撤销不涵盖 git 的提交、分支和暂存区。',
    '復原不涵蓋 git 的提交、分支和暫存區。',
  ],
  ['{path} holds keys', '{path} 含有密钥', '{path} 含有金鑰'],
  ['{path} belongs to version control', '{path} 属于版本控制', '{path} 屬於版本控制'],
  ['{path} tells other programs what to run', '{path} 决定其他程序执行什么', '{path} 決定其他程式執行什麼'],
  [
    'Its content would go to the model and into the journal.',
    '其内容将发给模型，并记入起居注。',
    '其內容將傳給模型，並記入起居注。',
  ],
  ['It has been changed since the edict changed it.', '它在圣旨改动之后又被改过。', '它在聖旨變更之後又被改過。'],
  [
    'Only the later changes were undone: it was also edited in between.',
    '只撤销了较晚的改动：其间它还被编辑过。',
    '只復原了較晚的變更：其間它還被編輯過。',
  ],
  [
    'Its earlier content was too large to keep, or the copy is gone.',
    '原内容太大而未保留，或副本已不存在。',
    '原內容太大而未保留，或副本已不存在。',
  ],
] satisfies Text[];
