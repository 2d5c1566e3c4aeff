import { messages } from '../i18n/index.ts';

export const t = messages({
  library: ['Library', '藏书阁', '藏書閣'],
  jail: ['Jail', '天牢', '天牢'],
  approvals: ['approvals', '待批', '待批'],
  hall: ['Throne Hall', '金銮殿', '金鑾殿'],
  gate: ['Gate', '午门', '午門'],

  thinking: ['thinking', '思考中', '思考中'],
  writing: ['writing', '书写中', '書寫中'],
  reading: ['reading', '阅读中', '閱讀中'],
  searching: ['searching', '查找中', '搜尋中'],
  reckoning: ['counting', '核算中', '核算中'],
  running: ['running', '执行中', '執行中'],
  deleting: ['deleting', '删除中', '刪除中'],
  fetching: ['fetching', '获取中', '擷取中'],
  working: ['working', '办事中', '辦事中'],
  waiting: ['waiting', '等候中', '等候中'],
  needsYou: ['needs you', '等您御批', '等您御批'],
  failed: ['failed', '出错', '出錯'],
  asleep: ['asleep', '休眠', '休眠'],
  paused: ['paused', '已暂停', '已暫停'],
  queued: ['queued', '排队中', '排隊中'],
  retrying: ['retrying', '待重试', '待重試'],

  tasks: ['tasks', '件', '件'],

  opened: ['The court is open', '上朝', '上朝'],
  adjourned: ['The court is adjourned', '退朝', '退朝'],
  skip: ['Skip', '跳过', '跳過'],
  zoomIn: ['Zoom in', '放大', '放大'],
  zoomOut: ['Zoom out', '缩小', '縮小'],
  palace: [
    'The palace. Arrow keys pan, plus and minus zoom, 0 resets. The roster lists what it shows.',
    '宫殿。方向键平移，加减号缩放，0 复位。百官名册列出了画面内容。',
    '宮殿。方向鍵平移，加減號縮放，0 復位。百官名冊列出了畫面內容。',
  ],
});

export type Word = Parameters<typeof t>[0];
