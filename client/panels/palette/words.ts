import { messages } from '../../i18n/index.ts';

export const t = messages({
  title: ['Search and commands', '搜索与命令', '搜尋與指令'],
  hint: ['Find a view, a memorial or an action…', '查找页面、奏折或操作…', '尋找頁面、奏摺或操作…'],
  here: ['On this page', '当前页面', '目前頁面'],
  views: ['Go to', '前往', '前往'],
  actions: ['Actions', '操作', '操作'],
  memorials: ['Memorials', '奏折', '奏摺'],
  files: ['Files of this memorial', '这份奏折的文件', '這份奏摺的檔案'],
  draft: ['Write as an edict: {text}', '拟为圣旨：{text}', '擬為聖旨：{text}'],
  edictTo: ['New edict to {name}', '向{name}下旨', '向{name}下旨'],
  workOf: ['Memorials of {name}', '{name}经办的奏折', '{name}經辦的奏摺'],
  priority: ['Priority: {name}', '优先级：{name}', '優先順序：{name}'],
  unavailable: ['That cannot be done here just now.', '此操作目前无法进行。', '此操作目前無法進行。'],
  choose: ['choose', '选择', '選擇'],
  run: ['go', '执行', '執行'],
  close: ['close', '关闭', '關閉'],
});
