import { messages, say, type Text } from '../../i18n/index.ts';

export const t = messages({
  title: ['Protocols', '章程', '章程'],
  hint: [
    'Workflows in YAML: each hat is a role, woken by the topics that others publish.',
    '用 YAML 写成的工作流：每个角色由他人发布的话题唤醒。',
    '用 YAML 寫成的工作流程：每個角色由他人發布的話題喚醒。',
  ],
  protocol: ['Protocol', '章程', '章程'],
  none: ['None: the chancellor decides', '不用：由丞相决定', '不用：由丞相決定'],
  create: ['New protocol', '新建章程', '新增章程'],
  openFile: ['Open a file', '打开文件', '開啟檔案'],
  notUtf8: [
    '{name} is not UTF-8 text. Save it as UTF-8.',
    '{name} 不是 UTF-8 文本，请另存为 UTF-8。',
    '{name} 不是 UTF-8 文字，請另存為 UTF-8。',
  ],
  shipped: ['shipped', '内置', '內建'],
  own: ['yours', '自建', '自建'],
  solo: ['No hats: the chancellor works alone.', '没有角色：丞相独自办理。', '沒有角色：丞相獨自辦理。'],
  all: ['All protocols', '全部章程', '全部章程'],
  name: ['Name', '名称', '名稱'],
  source: ['Protocol text (YAML)', '章程正文（YAML）', '章程正文（YAML）'],
  saved: ['Saved', '已保存', '已儲存'],
  unsaved: ['Not saved', '未保存', '未儲存'],
  discard: ['Discard changes', '放弃修改', '放棄修改'],
  shippedHint: [
    'Saving keeps a copy of your own, which is used in place of the shipped one.',
    '保存后会留下您自己的一份，用来代替内置章程。',
    '儲存後會留下您自己的一份，用來代替內建章程。',
  ],
  replace: ['Replace', '替换', '取代'],
  replaceDraft: [
    'A new protocol that you began is not saved. Replace it with this file?',
    '您新建的章程尚未保存。要用这个文件替换它吗？',
    '您新增的章程尚未儲存。要用這個檔案取代它嗎？',
  ],
  replaceShipped: [
    '{id} is the name of a shipped protocol. Yours would be used in its place, until you delete it.',
    '{id} 是内置章程的名称。保存后将改用您的这一份，直到您删除它。',
    '{id} 是內建章程的名稱。儲存後將改用您的這一份，直到您刪除它。',
  ],
  sound: ['No faults found.', '未发现问题。', '未發現問題。'],
  line: ['Line {line}', '第 {line} 行', '第 {line} 行'],
  error: ['error', '错误', '錯誤'],
  warning: ['warning', '警告', '警告'],
  outdated: [
    'The graph shows the last version without errors.',
    '图中是上一个没有错误的版本。',
    '圖中是上一個沒有錯誤的版本。',
  ],
  confirmDelete: [
    'Delete {id}? Memorials that followed it keep their copy.',
    '删除 {id}？用过它的奏折仍保留副本。',
    '刪除 {id}？用過它的奏摺仍保留副本。',
  ],
  issue: ['Issue an edict', '下旨', '下旨'],
  objective: ['What is to be done?', '要办什么事？', '要辦什麼事？'],
  graph: ['Graph of {name}', '{name} 的流程图', '{name} 的流程圖'],
  tooLarge: ['There are too many ways to draw.', '连线太多，无法绘图。', '連線太多，無法繪圖。'],
  start: ['Edict', '圣旨', '聖旨'],
  end: ['Done', '完成', '完成'],
  coordinator: ['Coordinator', '协调', '協調'],
  join: ['waits for all', '等候全部', '等候全部'],
  workers: ['{n} at once', '同时 {n} 个', '同時 {n} 個'],
  observer: ['observes', '旁观', '旁觀'],
  gated: ['gate', '关卡', '關卡'],
  working: ['at work', '办理中', '辦理中'],
  asking: ['waits for you', '等您批示', '等您批示'],
  queued: ['waits', '等候中', '等候中'],
  failed: ['failed', '失败', '失敗'],
  awaiting: ['Waits for {topics}', '等候 {topics}', '等候 {topics}'],
  iteration: ['Iteration {n} of at most {most}', '第 {n} 轮，至多 {most} 轮', '第 {n} 輪，至多 {most} 輪'],
  resting: [
    'The promise is kept. It waits for the next event.',
    '已完成，等候下一个事件。',
    '已完成，等候下一個事件。',
  ],
  details: ['Graph and topics', '流程图与话题', '流程圖與話題'],
  topics: ['Published topics', '已发布的话题', '已發布的話題'],
  earlier: ['Show {n} earlier', '显示更早的 {n} 条', '顯示更早的 {n} 則'],
  tasks: ['Tasks', '任务', '任務'],
  open: ['open', '待办', '待辦'],
  in_progress: ['in progress', '进行中', '進行中'],
  closed: ['closed', '已办', '已辦'],
  topic: ['Topic', '话题', '話題'],
  payload: ['Payload', '内容', '內容'],
  publish: ['Publish', '发布', '發布'],
});

// biome-ignore format: one message a line
const SHIPPED: Record<string, Text> = {
  'code': ['Plans a change, builds it step by step, and has each step and the whole checked by fresh eyes.', '先定方案，再逐步实现；每一步和整体都由未经手的人检查。', '先定方案，再逐步實作；每一步和整體都由未經手的人檢查。'],
  'expedition': ['For unfamiliar ground. A scout looks, a strategist plans, an executor acts, and an elder judges and remembers.', '用于陌生的领域：斥候察看，军师谋划，执行者动手，长老评判并记取。', '用於陌生的領域：斥候察看，軍師謀劃，執行者動手，長老評判並記取。'],
  'parallel-review': ['Does the work, has it checked for quality and for safety at once, and ends when both pass the same version.', '办完之后同时检查质量与安全，两者通过同一版本才算完成。', '辦完之後同時檢查品質與安全，兩者通過同一版本才算完成。'],
  'research': ['Gathers evidence on a question, follows up what is missing, and writes an answer with its sources.', '就一个问题搜集证据，补查缺漏，写出注明来源的答复。', '就一個問題蒐集證據，補查缺漏，寫出註明來源的答覆。'],
  'three-departments': ['The Secretariat drafts, the Chancellery may veto, and State Affairs dispatches the parts to work in parallel.', '中书省起草，门下省可以封驳，尚书省分派各部同时办理。', '中書省起草，門下省可以封駁，尚書省分派各部同時辦理。'],
};

export function descriptionOf({
  id,
  origin,
  description,
}: {
  id: string;
  origin: string;
  description: string;
}): string {
  return origin === 'shipped' && SHIPPED[id] ? say(SHIPPED[id]) : description;
}
