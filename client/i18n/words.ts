import type { Priority, Status, Tier } from '../../shared/events/core.ts';
import { inLanguage, type Namers, type Sentence } from '../../shared/facts/index.ts';
import type { Stage } from '../../shared/memorial.ts';
import type { Need } from '../../shared/muster.ts';
import { CLERK, type RosterEntry } from '../../shared/officials.ts';
import type { Figure } from '../../shared/presence.ts';
import type { State } from '../../shared/statechart.ts';
import { courtStore } from '../store/court.ts';
import { messages, say, type Text } from './index.ts';
import { shipped } from './shipped.ts';

/** Each office's name, and its plain meaning. */
const OFFICIALS = new Map<string, [name: Text, meaning: Text]>(
  Object.entries({
    emperor: [
      ['You', '皇上', '皇上'],
      ['the emperor', '您', '您'],
    ],
    kernel: [
      ['The court', '朝廷', '朝廷'],
      ['the system', '系统', '系統'],
    ],
    clerk: [
      ['Clerk', '书吏', '書吏'],
      ['specialist for one task', '临时专员', '臨時專員'],
    ],
    chancellor: [
      ['Chancellor', '丞相', '丞相'],
      ['plans', '统筹', '統籌'],
    ],
    revenue: [
      ['Revenue', '户部', '戶部'],
      ['figures', '数据', '資料'],
    ],
    works: [
      ['Works', '工部', '工部'],
      ['code', '代码', '程式'],
    ],
    rites: [
      ['Rites', '礼部', '禮部'],
      ['documents', '文书', '文書'],
    ],
    war: [
      ['War', '兵部', '兵部'],
      ['operations', '运维', '維運'],
    ],
    justice: [
      ['Justice', '刑部', '刑部'],
      ['tests', '测试', '測試'],
    ],
    personnel: [
      ['Personnel', '吏部', '吏部'],
      ['teams', '组队', '組隊'],
    ],
    historian: [
      ['Historian', '史官', '史官'],
      ['memory', '记忆', '記憶'],
    ],
    censor: [
      ['Censor', '御史', '御史'],
      ['review', '审查', '審查'],
    ],
  }),
);

const entryOf = (id: string): RosterEntry | undefined => courtStore.getState().roster.find((entry) => entry.id === id);

/** The name of the office, whatever its holder has been called. */
export function officeName(id: string): string {
  const known = OFFICIALS.get(id);
  return known ? say(known[0]) : id;
}

export const officialName = (id: string): string => entryOf(id)?.name ?? officeName(id);

export function officialMeaning(id: string): string {
  const known = OFFICIALS.get(id);
  return known ? say(known[1]) : (entryOf(id)?.work ?? '');
}

export const tierName = messages<Tier>({
  simple: ['Simple', '简单', '簡單'],
  standard: ['Standard', '常规', '常規'],
  complex: ['Complex', '复杂', '複雜'],
  enterprise: ['Enterprise', '企业级', '企業級'],
});

const SPECIALITIES: Record<Need | 'reliability', Text> = {
  frontend: ['front end', '前端', '前端'],
  api: ['API', '接口', 'API'],
  database: ['database', '数据库', '資料庫'],
  auth: ['sign-in', '登录鉴权', '登入驗證'],
  payments: ['payments', '支付', '金流'],
  deployment: ['deployment', '部署', '部署'],
  testing: ['testing', '测试', '測試'],
  mobile: ['mobile', '移动端', '行動裝置'],
  'data-ml': ['data and ML', '数据与模型', '資料與模型'],
  compliance: ['compliance', '合规', '法遵'],
  security: ['security', '安全', '資安'],
  performance: ['performance', '性能', '效能'],
  code: ['code', '编程', '程式'],
  analysis: ['analysis', '分析', '分析'],
  research: ['research', '调研', '研究'],
  writing: ['writing', '写作', '寫作'],
  translation: ['translation', '翻译', '翻譯'],
  reliability: ['reliability', '可靠性', '可靠性'],
};

/** A need of the muster in the page's language. A title that a model or a protocol gave stays as it is. */
export function specialityName(title: string): string {
  return Object.hasOwn(SPECIALITIES, title) ? say(SPECIALITIES[title as Need]) : title;
}

const TITLED: Text = ['{name} · {title}', '{name}（{title}）', '{name}（{title}）'];

/** `id` is a member of a team, as `works` or `clerk/testing`. */
export function memberName(id: string): string {
  const [official = id, ...title] = id.split('/');
  const name = officialName(official);
  return title.length > 0 ? say(TITLED, { name, title: specialityName(title.join('/')) }) : name;
}

/** Who holds an assignment: its title, else its official. A bare need would not read as a name. */
export function holderName({ official, title }: { official: string; title?: string }): string {
  if (title === undefined) return officialName(official);
  return Object.hasOwn(SPECIALITIES, title) ? memberName(`${official}/${title}`) : shipped(title);
}

/** In the palace and the roster, only a clerk goes by their title. */
export function figureName({ official, duties }: Figure): string {
  return holderName({ official, title: official === CLERK ? duties[0]?.title : undefined });
}

export const stateName = messages<State>({
  IDLE: ['Idle', '待命', '待命'],
  THINKING: ['Thinking', '思考中', '思考中'],
  ACTING: ['Working', '办事中', '辦事中'],
  WAITING: ['Waiting', '等候同僚', '等候同僚'],
  WAITING_FOR_HUMAN: ['Needs you', '等您批示', '等您批示'],
  ERROR: ['Failed', '出错', '出錯'],
  SLEEPING: ['Asleep', '休息中', '休息中'],
});

export const statusName = messages<Status>({
  pending: ['Queued', '排队中', '排隊中'],
  in_progress: ['In progress', '办理中', '辦理中'],
  paused: ['Paused', '已暂停', '已暫停'],
  completed: ['Completed', '已办结', '已辦結'],
  completed_with_issues: ['Completed with issues', '办结，有遗留', '辦結，有遺留'],
  rejected: ['Rejected', '已驳回', '已駁回'],
  failed: ['Failed', '失败', '失敗'],
  cancelled: ['Cancelled', '已撤回', '已撤回'],
});

export const stageName = messages<Stage>({
  drafted: ['Drafted', '拟旨', '擬旨'],
  accepted: ['Accepted', '受理', '受理'],
  dispatched: ['Dispatched', '分办', '分辦'],
  reported: ['Reported', '回奏', '回奏'],
});

export const PRIORITIES: Priority[] = ['low', 'normal', 'high', 'urgent'];
export const priorityName = messages<Priority>({
  low: ['Low', '从缓', '從緩'],
  normal: ['Normal', '寻常', '尋常'],
  high: ['High', '优先', '優先'],
  urgent: ['Urgent', '加急', '加急'],
});

/** Words that many panels need. */
export const common = messages({
  save: ['Save', '保存', '儲存'],
  cancel: ['Cancel', '取消', '取消'],
  close: ['Close', '关闭', '關閉'],
  delete: ['Delete', '删除', '刪除'],
  edit: ['Edit', '编辑', '編輯'],
  add: ['Add', '添加', '新增'],
  search: ['Search', '搜索', '搜尋'],
  retry: ['Try again', '重试', '重試'],
  loading: ['Loading…', '载入中…', '載入中…'],
  review: ['Review', '批阅', '批閱'],
  send: ['Send', '发送', '傳送'],
  copy: ['Copy', '复制', '複製'],
  copied: ['Copied', '已复制', '已複製'],
  download: ['Download', '下载', '下載'],
  priority: ['Priority', '优先级', '優先順序'],
  files: ['{n} {n, plural, one {file} other {files}}', '{n} 个文件', '{n} 個檔案'],
  project: ['Project', '项目', '專案'],
  comma: [', ', '、', '、'],
});

const NAMERS: Namers = {
  official: officialName,
  judge: officialName,
  member: memberName,
  members: memberName,
  needs: specialityName,
  tier: (tier) => tierName(tier as Tier),
  status: (status) => statusName(status as Status),
};

/** What the court says, in the page's language and with officials by name. */
export const translate = (sentence: Sentence): string => inLanguage(sentence, courtStore.getState().language, NAMERS);
