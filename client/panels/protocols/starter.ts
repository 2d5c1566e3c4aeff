import { messages } from '../../i18n/index.ts';

const t = messages({
  title: ['Write and check', '撰写与核对', '撰寫與核對'],
  about: ['One hat writes, another checks.', '一人撰写，另一人核对。', '一人撰寫，另一人核對。'],
  writer: ['Writer', '撰写者', '撰寫者'],
  writes: ['Does the work.', '办理差事。', '辦理差事。'],
  write: [
    'Do what the objective asks, and say which files hold it.',
    '按目标办理，并说明成果在哪些文件里。',
    '按目標辦理，並說明成果在哪些檔案裡。',
  ],
  checker: ['Checker', '核对者', '核對者'],
  checks: ['Judges the work.', '评判成果。', '評判成果。'],
  check: [
    'Hold the files against the objective. List each fault.',
    '对照目标检查文件，列出每一处问题。',
    '對照目標檢查檔案，列出每一處問題。',
  ],
});

/** What a new protocol begins as. */
export const starter = (): string => `name: ${t('title')}
description: ${t('about')}

event_loop:
  starting_event: work.start
  completion_promise: WORK_COMPLETE
  max_iterations: 12

hats:
  writer:
    name: ${t('writer')}
    description: ${t('writes')}
    official: rites
    triggers: [work.start, work.rejected]
    publishes: [work.ready]
    instructions: |
      ${t('write')}

  checker:
    name: ${t('checker')}
    description: ${t('checks')}
    official: censor
    triggers: [work.ready]
    publishes: [work.rejected, WORK_COMPLETE]
    instructions: |
      ${t('check')}
`;
