/** What was stated of the work, and what the record holds against it. */
// biome-ignore format: one message a line
export const outcome = {
  partlyDone: ['{official} did only part of the work: {text}', '{official}只办成了一部分：{text}', '{official}只辦成了一部分：{text}'],
  workBlocked: ['{official} could not do the work: {text}', '{official}无法办理：{text}', '{official}無法辦理：{text}'],
  notWritten: ['{official} names {path} as delivered, but this edict did not change it.', '{official}称已交付 {path}，但这道圣旨并未改动它。', '{official}稱已交付 {path}，但這道聖旨並未變更它。'],
  wasRejected: ['It was rejected.', '已被驳回。', '已被駁回。'],
  wasRejectedFor: ['It was rejected. The reason: {text}', '已被驳回，理由：{text}', '已被駁回，理由：{text}'],
  lastActionFailed: ['The last action of {official}, {tool}, did not succeed: {text}', '{official}的最后一步（{tool}）没有成功：{text}', '{official}的最後一步（{tool}）沒有成功：{text}'],
  stillCancelled: ['The edict was cancelled, and its work has not been taken up again.', '圣旨曾被撤回，差事此后没有重办。', '聖旨曾被撤回，差事此後沒有重辦。'],
  declaredUnfinished: ['{official} says that it cannot all be done: {text}', '{official}称无法全部办到：{text}', '{official}稱無法全部辦到：{text}'],
  couldNotCheck: ['{official} could not check it.', '{official}未能查验。', '{official}未能查驗。'],
  rejectionStands: ['{title} did not accept the work ({topic}), and nothing made that good: {text}', '{title}没有认可（{topic}），此后也未改正：{text}', '{title}沒有認可（{topic}），此後也未改正：{text}'],
  neverTaken: ['{title} had no activation left for {topic}: {text}', '{title}的次数已用完，未能处理 {topic}：{text}', '{title}的次數已用完，未能處理 {topic}：{text}'],
} as const;
