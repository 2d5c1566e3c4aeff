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

/** The name of a shipped protocol or hat in the page's language, also in a copy of it. Any other name stays. */
export function shippedName(name: string): string {
  const known = NAMES.find(([english]) => english === name);
  return known ? say(known) : name;
}
