import { messages } from '../../i18n/index.ts';

export const t = messages({
  title: ['Morning audience', '早朝', '早朝'],
  short: ['Audience', '早朝', '早朝'],
  unread: ['Morning audience: {n} unread', '早朝：{n} 件未阅', '早朝：{n} 件未閱'],
  since: ['In every project, since {time}', '所有项目，自 {time} 以来', '所有專案，自 {time} 以來'],
  clear: ['Mark all as read', '全部标为已阅', '全部標為已閱'],
  waits: ['Waits for you', '等您批示', '等您批示'],
  wrong: ['Failed or fell short', '未能办妥', '未能辦妥'],
  ended: ['Ended', '已经办结', '已經辦結'],
  running: ['Still at work', '仍在办理', '仍在辦理'],
  nothing: ['Nothing to report', '今日无事启奏', '今日無事啟奏'],
  nothingHint: [
    'What ends, fails or waits while you are away is gathered here.',
    '您不在时办结、失败或待批的事，都会汇总在这里。',
    '您不在時辦結、失敗或待批的事，都會彙總在這裡。',
  ],
  lastDay: ['Show the last 24 hours', '查看最近 24 小时', '查看最近 24 小時'],
  more: ['{n} more are in the archive.', '另有 {n} 份在奏折列表中。', '另有 {n} 份在奏摺列表中。'],
  new: ['Unread', '未阅', '未閱'],
  standing: ['Standing edict', '定时圣旨', '定時聖旨'],
  stalled: ['Did not run', '未能颁下', '未能頒下'],
  run: ['Run now', '立即办理', '立即辦理'],
  held: [
    'The court is adjourned, and {n, plural, one {# edict waits} other {# edicts wait}} to start.',
    '现已退朝，有 {n} 道圣旨等候办理。',
    '現已退朝，有 {n} 道聖旨等候辦理。',
  ],
  open: ['Open court', '上朝', '上朝'],
});
