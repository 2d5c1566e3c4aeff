import type { Adjustment, Breach, Judgement, Member } from '../../../shared/events/review.ts';
import { BY_CHECK, type ExportFormat } from '../../../shared/review.ts';
import { messages } from '../../i18n/index.ts';
import { officialName } from '../../i18n/words.ts';

export const sourceName = messages<Member['source']>({
  base: ['always serves', '常设', '常設'],
  brief: ['from the edict', '依圣旨', '依聖旨'],
  workspace: ['from the project', '依项目', '依專案'],
  vault: ['from the vault', '依记忆库', '依記憶庫'],
  enterprise: ['enterprise extra', '企业级增派', '企業級增派'],
  adjustment: ['called in', '中途调入', '中途調入'],
});

export const changeName = messages<Adjustment['action']>({
  add: ['{member} was called in', '增派{member}', '增派{member}'],
  replace: ['{member} replaced {replaced}', '{member}接替{replaced}', '{member}接替{replaced}'],
  release: ['{member} was released', '撤回{member}', '撤回{member}'],
});

export const signalName = messages<Adjustment['signal']>({
  checks: ['checks kept failing', '检查屡次不过', '檢查屢次不過'],
  reviews: ['reviews kept failing', '审查屡次不过', '審查屢次不過'],
  coverage: ['test coverage was low', '测试覆盖率偏低', '測試覆蓋率偏低'],
  failing: ['every round failed', '各轮皆未通过', '各輪皆未通過'],
  healthy: ['all was healthy', '诸事顺利', '諸事順利'],
});

export const outcomeName = messages<Judgement['outcome'] | 'open'>({
  passed: ['Passed', '通过', '通過'],
  failed: ['Failed', '未通过', '未通過'],
  unjudged: ['Not judged', '未能评定', '未能評定'],
  open: ['Under way', '办理中', '辦理中'],
});

export const actionName = messages<Breach['action']>({
  warn: ['Warns', '警示', '警示'],
  approve: ['Asks you', '须御批', '須御批'],
  block: ['Blocks', '禁止', '禁止'],
});

export const formatName = messages<ExportFormat>({
  markdown: ['Report (Markdown)', '报告 (Markdown)', '報告 (Markdown)'],
  jsonl: ['Events (JSONL)', '事件 (JSONL)', '事件 (JSONL)'],
  otlp: ['Trace (OpenTelemetry)', '链路 (OpenTelemetry)', '追蹤 (OpenTelemetry)'],
});

export const t = messages({
  muster: ['Muster', '点将', '點將'],
  musterHint: [
    'The size of the work, and who was chosen for it.',
    '任务的规模与入选的官员。',
    '任務的規模與入選的官員。',
  ],
  confidence: ['{percent} sure', '把握 {percent}', '把握 {percent}'],
  given: ['set by you', '由您指定', '由您指定'],
  member: ['Member', '官员', '官員'],
  covers: ['Covers', '负责', '負責'],
  why: ['Why', '缘由', '緣由'],
  gates: ['Reviews', '审查', '審查'],
  gatesHint: [
    'A check runs first; then an official who did not do the work judges it.',
    '先跑检查，再由未经手的官员评定。',
    '先跑檢查，再由未經手的官員評定。',
  ],
  noGates: [
    'Nothing here was given criteria or a check, so nothing was reviewed.',
    '没有任何分派带有验收标准或检查，因此未作审查。',
    '沒有任何分派帶有驗收標準或檢查，因此未作審查。',
  ],
  criteria: ['Criteria', '验收标准', '驗收標準'],
  check: ['Check', '检查', '檢查'],
  round: ['Round {round}', '第 {round} 轮', '第 {round} 輪'],
  coverage: ['coverage {percent}%', '覆盖率 {percent}%', '覆蓋率 {percent}%'],
  audit: ['Audit', '审计', '稽核'],
  auditHint: [
    'Worked out from the journal when the edict ends.',
    '圣旨办结时依起居注核算。',
    '聖旨辦結時依起居注核算。',
  ],
  auditClean: [
    'Nothing is unfinished, failed or blocked.',
    '没有未完成、未通过或被禁止的事项。',
    '沒有未完成、未通過或被禁止的事項。',
  ],
  auditWaits: ['The edict has not ended yet.', '圣旨尚未办结。', '聖旨尚未辦結。'],
  rules: ['Rules that applied', '触发的律令', '觸發的律令'],
  lessons: ['Lessons', '经验', '經驗'],
  offered: ['Offered the plan of a similar edict', '援引了相似圣旨的成例', '援引了相似聖旨的成例'],
  record: [
    'succeeded in {successes} of {uses} earlier {uses, plural, one {reuse} other {reuses}}',
    '此前沿用 {uses} 次，成功 {successes} 次',
    '先前沿用 {uses} 次，成功 {successes} 次',
  ],
  plan: ['Kept this plan for similar edicts', '已存为成例', '已存為成例'],
  lesson: ['Kept a lesson from the rework', '已存下返工的教训', '已存下返工的教訓'],
  export: ['Export', '导出', '匯出'],
  seeReview: ['See the review', '查看考核', '查看考核'],
  genealogy: ['Genealogy', '溯源', '溯源'],
  genealogyHint: [
    'Each event led to the next, from the edict down to this step.',
    '自圣旨至此步，前一事引出后一事。',
    '自聖旨至此步，前一事引出後一事。',
  ],
  tier: ['Size', '规模', '規模'],
  tierHint: [
    'From Standard up, every part is reviewed.',
    '常规及以上，每项分派都要审查。',
    '常規及以上，每項分派都要審查。',
  ],
  automatic: ['Automatic', '自动判定', '自動判定'],
  automaticAs: ['Automatic ({tier})', '自动判定（{tier}）', '自動判定（{tier}）'],
  quality: ['Quality of work', '办事成效', '辦事成效'],
  qualityHint: ['From the reviews on record.', '依审查记录统计。', '依審查紀錄統計。'],
  noQuality: [
    'No work has been reviewed in this period.',
    '这段时间没有经过审查的工作。',
    '這段時間沒有經過審查的工作。',
  ],
  firstPass: ['Passed first time', '一次通过', '一次通過'],
  ofJudged: ['{part} of {whole} judged', '{whole} 项中 {part} 项', '{whole} 項中 {part} 項'],
  rework: ['Sent back', '返工次数', '返工次數'],
  reworked: ['Passed after rework', '返工后通过', '返工後通過'],
  thenPassed: ['{count} then passed', '其后通过 {count} 项', '其後通過 {count} 項'],
  reuse: ['Plans reused', '沿用成例', '沿用成例'],
  succeeded: ['{count} succeeded', '成功 {count} 次', '成功 {count} 次'],
  approvePlan: [
    'Show me the plan, and start no work until I approve it',
    '先呈方案，经我批准再动工',
    '先呈方案，經我批准再動工',
  ],
  keepLessons: [
    'Keep plans and lessons from reviewed work, and reuse them',
    '保存并沿用审查通过的成例与经验',
    '儲存並沿用審查通過的成例與經驗',
  ],
  rounds: ['Rounds of review', '审查轮数', '審查輪數'],
  roundsHint: [
    'Work that fails this often is put before you as unfinished.',
    '达到此数仍不通过，即列为未完成并呈报。',
    '達到此數仍不通過，即列為未完成並呈報。',
  ],
  scoutFrom: ['The historian scouts from', '史官先行勘察的起点', '史官先行勘察的起點'],
  never: ['Never', '从不', '從不'],
  constitution: ['Constitution', '律令', '律令'],
  constitutionHint: [
    'Rules that hold for every official. Only you can change them.',
    '百官皆须遵守，唯您可以修改。',
    '百官皆須遵守，唯您可以修改。',
  ],
  rule: ['Rule', '律令', '律令'],
  builtIn: ['built in', '内置', '內建'],
  action: ['Action', '处置', '處置'],
  message: ['Message', '说明', '說明'],
  ownRules: ['Your rules', '您的律令', '您的律令'],
  ownRulesHint: [
    'Conditions: event, official, tool, path, command, count, usd, tokens. Actions: warn, approve, block, or off for a built-in rule.',
    '条件：event、official、tool、path、command、count、usd、tokens。处置：warn、approve、block；off 可停用内置律令。',
    '條件：event、official、tool、path、command、count、usd、tokens。處置：warn、approve、block；off 可停用內建律令。',
  ],
  saved: ['Saved', '已保存', '已儲存'],
});

export const judgeName = (by: string): string => (by === BY_CHECK ? t('check') : officialName(by));

export const percent = (share: number): string => `${Math.round(share * 100)}%`;
