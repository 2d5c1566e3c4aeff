import { messages, say, type Text } from '../../i18n/index.ts';

export const t = messages({
  tree: ['Decision tree', '决策树', '決策樹'],
  details: ['Details of the step', '步骤详情', '步驟詳情'],
  thisStep: ['This step', '这一步', '這一步'],
  choose: ['Choose a step', '请选择一个步骤', '請選擇一個步驟'],
  chooseHint: [
    'Each shows its input, output, error, time and tokens.',
    '可查看其输入、输出、错误、耗时和词元。',
    '可查看其輸入、輸出、錯誤、耗時和詞元。',
  ],
  fit: ['Fit the width', '适应宽度', '符合寬度'],
  edict: ['Edict', '圣旨', '聖旨'],
  emperor: ['Your words', '您的吩咐', '您的吩咐'],
  report: ['Report received', '收到回报', '收到回報'],
  context: ['Background', '背景资料', '背景資料'],
  nudge: ['Reminder', '提醒', '提醒'],
  rework: ['Sent back', '退回重办', '退回重辦'],
  thinking: ['Thinking', '思考', '思考'],
  decides: ['Decides', '决定', '決定'],
  answers: ['Answers', '作答', '作答'],
  compacts: ['Compacts context', '压缩上下文', '壓縮上下文'],
  modelFailed: ['Model failed', '模型调用失败', '模型呼叫失敗'],
  failed: ['Failed', '失败', '失敗'],
  stopped: ['Stopped', '已叫停', '已叫停'],
  running: ['Running', '进行中', '進行中'],
  waiting: ['Needs you', '等您批示', '等您批示'],
  ok: ['Done', '完成', '完成'],
  error: ['Error', '错误', '錯誤'],
  rejected: ['Rejected', '已驳回', '已駁回'],
  unknown: ['Outcome unknown', '结果不明', '結果不明'],
  input: ['Input', '输入', '輸入'],
  output: ['Output', '输出', '輸出'],
  proposed: ['Before your edit', '您修改之前', '您修改之前'],
  criteria: ['Criteria', '验收标准', '驗收標準'],
  check: ['Check', '检查命令', '檢查指令'],
  tokens: [
    '{input} tokens in ({cached} cached), {output} out',
    '输入 {input} 词元（缓存 {cached}），输出 {output}',
    '輸入 {input} 詞元（快取 {cached}），輸出 {output}',
  ],
  approved: ['Approved by you', '经您批准', '經您批准'],
  retry: ['Retry', '重试', '重試'],
  fork: ['Try again from here', '从这一步重办', '從這一步重辦'],
  forkBody: [
    'A new memorial takes over everything up to this step and goes on from there. The files stay as they are now.',
    '新奏折将沿用这一步之前的全部内容，并从这里继续。文件保持现状。',
    '新奏摺將沿用這一步之前的全部內容，並從這裡繼續。檔案保持現狀。',
  ],
  forkGuidance: [
    'What should be different? (optional)',
    '这次要有什么不同？（可不填）',
    '這次要有什麼不同？（可不填）',
  ],
  start: ['Start', '开始', '開始'],
});

const TOPICS = new Map<string, Text>(
  Object.entries({
    memories: ['Memories recalled', '调阅记忆', '調閱記憶'],
    memory_saved: ['Saved to the vault', '存入记忆库', '存入記憶庫'],
    muster: ['Muster', '点将', '點將'],
    team: ['Team changed', '调整人手', '調整人手'],
    verdict: ['Verdict', '评判', '評判'],
    rule: ['Rule', '律令', '律令'],
    plan: ['Plan', '方案', '方案'],
    lesson: ['Lesson', '经验', '經驗'],
    audit: ['Audit', '审计', '稽核'],
    published: ['Published', '发布', '發布'],
    refused: ['Refused', '未获准', '未獲准'],
  }),
);

export function topicName(topic: string): string {
  const text = TOPICS.get(topic);
  return text ? say(text) : topic;
}
