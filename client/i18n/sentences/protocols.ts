import type { Text } from '../index.ts';

/** What the shipped protocols say of themselves. */
export default [
  [
    'Plans a change, builds it step by step, and has each step and the whole checked by fresh eyes.',
    '先定方案，再逐步实现；每一步和整体都由未经手的人检查。',
    '先定方案，再逐步實作；每一步和整體都由未經手的人檢查。',
  ],
  [
    'For unfamiliar ground. A scout looks, a strategist plans, an executor acts, and an elder judges and remembers.',
    '用于陌生的领域：斥候察看，军师谋划，执行者动手，长老评判并记取。',
    '用於陌生的領域：斥候察看，軍師謀劃，執行者動手，長老評判並記取。',
  ],
  [
    'Does the work, has it checked for quality and for safety at once, and ends when both pass the same version.',
    '办完之后同时检查质量与安全，两者通过同一版本才算完成。',
    '辦完之後同時檢查品質與安全，兩者通過同一版本才算完成。',
  ],
  [
    'Gathers evidence on a question, follows up what is missing, and writes an answer with its sources.',
    '就一个问题搜集证据，补查缺漏，写出注明来源的答复。',
    '就一個問題蒐集證據，補查缺漏，寫出註明來源的答覆。',
  ],
  [
    'The Secretariat drafts, the Chancellery may veto, and State Affairs dispatches the parts to work in parallel.',
    '中书省起草，门下省可以封驳，尚书省分派各部同时办理。',
    '中書省起草，門下省可以封駁，尚書省分派各部同時辦理。',
  ],
] satisfies Text[];
