import { say, type Text } from './index.ts';

const NAMES: Text[] = [
  ['Code', '编程', '程式開發'],
  ['Expedition', '远征', '遠征'],
  ['Parallel review', '并行审查', '並行審查'],
  ['Research', '调研', '調研'],
  ['Three departments', '三省', '三省'],
  ['Planner', '规划者', '規劃者'],
  ['Builder', '建造者', '建造者'],
  ['Critic', '挑错者', '挑錯者'],
  ['Finalizer', '收尾者', '收尾者'],
  ['Scout', '斥候', '斥候'],
  ['Strategist', '军师', '軍師'],
  ['Executor', '执行者', '執行者'],
  ['Elder', '长老', '長老'],
  ['Maker', '制作者', '製作者'],
  ['Reviewer', '审查者', '審查者'],
  ['Inspector', '安检者', '安檢者'],
  ['Presenter', '呈报者', '呈報者'],
  ['Researcher', '调研者', '調研者'],
  ['Synthesizer', '汇总者', '彙整者'],
  ['Secretariat 中书省', '中书省', '中書省'],
  ['Chancellery 门下省', '门下省', '門下省'],
  ['State Affairs 尚书省', '尚书省', '尚書省'],
  ['Ministry 六部', '六部', '六部'],
  ['Coordinator', '协调', '協調'],
];

// biome-ignore format: one message a line
const DESCRIPTIONS: Text[] = [
  ['Plans a change, builds it step by step, and has each step and the whole checked by fresh eyes.', '先定方案，再逐步实现；每一步和整体都由未经手的人检查。', '先定方案，再逐步實作；每一步和整體都由未經手的人檢查。'],
  ['For unfamiliar ground. A scout looks, a strategist plans, an executor acts, and an elder judges and remembers.', '用于陌生的领域：斥候察看，军师谋划，执行者动手，长老评判并记取。', '用於陌生的領域：斥候察看，軍師謀劃，執行者動手，長老評判並記取。'],
  ['Does the work, has it checked for quality and for safety at once, and ends when both pass the same version.', '办完之后同时检查质量与安全，两者通过同一版本才算完成。', '辦完之後同時檢查品質與安全，兩者通過同一版本才算完成。'],
  ['Gathers evidence on a question, follows up what is missing, and writes an answer with its sources.', '就一个问题搜集证据，补查缺漏，写出注明来源的答复。', '就一個問題蒐集證據，補查缺漏，寫出註明來源的答覆。'],
  ['The Secretariat drafts, the Chancellery may veto, and State Affairs dispatches the parts to work in parallel.', '中书省起草，门下省可以封驳，尚书省分派各部同时办理。', '中書省起草，門下省可以封駁，尚書省分派各部同時辦理。'],
  ['Cuts the objective into steps that can each be checked.', '把目标拆成可以逐一检查的步骤。', '把目標拆成可以逐一檢查的步驟。'],
  ['Builds one step, with its test.', '完成一个步骤，连同它的测试。', '完成一個步驟，連同它的測試。'],
  ['Looks for what is wrong with the step just built.', '给刚完成的步骤挑错。', '給剛完成的步驟挑錯。'],
  ['Starts the next step, or judges the whole against the objective.', '开始下一步，或对照目标评判整体。', '開始下一步，或對照目標評判整體。'],
  ['Finds out how things stand.', '探明现状。', '探明現狀。'],
  ['Chooses a way, and says how success is told.', '选定做法，并说明怎样才算成功。', '選定做法，並說明怎樣才算成功。'],
  ['Carries out the plan.', '执行计划。', '執行計畫。'],
  ['Judges the result, and keeps what it taught.', '评判结果，并记下心得。', '評判結果，並記下心得。'],
  ['Does the work, and puts right what the reviews find.', '办事，并改正审查发现的问题。', '辦事，並改正審查發現的問題。'],
  ['Judges whether the work is right and whole.', '评判成果是否正确、完整。', '評判成果是否正確、完整。'],
  ['Judges whether the work is safe to hand over.', '评判成果能否安全交付。', '評判成果能否安全交付。'],
  ['Reports the work once both reviews have passed the same version.', '两项审查通过同一版本后呈报成果。', '兩項審查通過同一版本後呈報成果。'],
  ['Finds evidence on one question.', '就一个问题搜集证据。', '就一個問題蒐集證據。'],
  ['Weighs the findings, and asks for more or writes the answer.', '权衡调研所得，要求补查或写出答复。', '權衡調研所得，要求補查或寫出答覆。'],
  ['Drafts the decree, which is a plan of parts.', '起草诏令，即分成若干部分的方案。', '起草詔令，即分成若干部分的方案。'],
  ['Approves the draft, or sends it back.', '批准草案，或将其封驳。', '批准草案，或將其封駁。'],
  ['Dispatches the approved parts, and reports when they are done.', '分派获准的各部分，办完后回奏。', '分派獲准的各部分，辦完後回奏。'],
  ['Carries out one order.', '执行一道指令。', '執行一道指令。'],
  ['Turn tables into a short report whose every figure can be traced. Use for sales, cost or other period reports.', '把表格写成简短的报告，每个数字都有据可查。用于销售、成本等定期报告。', '把表格寫成簡短的報告，每個數字都有據可查。用於銷售、成本等定期報告。'],
  ['Make a failing test pass by finding and fixing its cause. Use when a test or a build is red.', '找出并修正原因，让失败的测试通过。用于测试或构建失败时。', '找出並修正原因，讓失敗的測試通過。用於測試或建置失敗時。'],
  ['Turn meeting notes or a transcript into minutes with decisions and actions. Use for notes of a meeting or a call.', '把会议笔记或逐字稿整理成纪要，列出决定和待办事项。用于会议或通话记录。', '把會議筆記或逐字稿整理成紀要，列出決定和待辦事項。用於會議或通話記錄。'],
  ['Review changed code for faults before it is merged. Use when asked to review a diff, a branch or recent work.', '合并之前审查改动过的代码。用于审查差异、分支或近期的工作。', '合併之前審查改動過的程式碼。用於審查差異、分支或近期的工作。'],
];

/** The name or description of a shipped protocol, hat or skill in the page's language, also in a copy. Any other stays. */
export function shipped(text: string): string {
  const known = [...NAMES, ...DESCRIPTIONS].find(([english]) => english === text);
  return known ? say(known) : text;
}
