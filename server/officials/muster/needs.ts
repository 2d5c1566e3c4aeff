import type { Tier } from '../../../shared/events/core.ts';
import { atLeast, NEEDS, type Need } from '../../../shared/muster.ts';
import type { Brief } from './brief.ts';
import { type NeedTerms, OTHER_NEEDS, SOFTWARE_NEEDS } from './need-terms.ts';
import { ACTORS, APPLICATION, type Subject } from './subject.ts';
import { normalise, Terms } from './terms.ts';

/** Each need that was found, with the words that show it. */
export type Evidence = Map<Need, string>;

type Table = [Need, NeedTerms][];
const SOFTWARE = Object.entries(SOFTWARE_NEEDS) as Table;
const OTHER = Object.entries(OTHER_NEEDS) as Table;

/** People act in it and it remembers what they did. */
const SHARED_STATE = new Terms(
  String.raw`book(?:ing)?; reserv\w+; order; post; upload; comment; submit; approv\w+; track\w*; manag\w+; schedul\w+; member; customer; staff; user; admin; employee; student; patient; message; chat; vote; inventory; keeps?; record; confirmation; waiting list; rsvp`,
  '预约;预订;下单;订单;发布;上传;评论;留言;提交;审批;管理;报名;会员;用户;员工;学员;客户;排[课班];库存;进销存;考勤;投票;打卡;记账;记录;借;统计',
);
const SERVERLESS = new Terms(
  'static; offline(?! first| delivery); on (?:the )?device; local ?storage; client side; desktop; command line; cli; extension',
  '静态;纯前端;单机;本地;桌面;命令行;插件',
);
/** Someone has to keep it running. */
const OPERATED = new Terms(
  String.raw`serving; scal(?:e|ing); stream(?:ing)?; ingest\w*; cut ?over; traffic; orchestrat\w+; micro ?service; monolith; concurrent; real time; billion; fleet; feature flag; (?:per|a) second`,
  '推理;并发;每秒;流式;割接;切流;放量;微服务;调度;同时在线;物联网',
);
const CHECKING = new Terms('check; review; audit; assess; comply; compliant', '检查;审[查核阅];评估;是否;符合');
const TOOL = new Terms(
  '(?:internal|online|booking|web|team) tool; board; bot',
  '(?:预[订约]|管理|内部|在线).{0,2}(?:工具|文档)',
);
const DIGITAL = new Terms('electronic; digital; data; identity', '电子;数字化;数据;信息化');
const SERVER = new Terms('back ?end; server', '后端;服务端;服务器');
const HEADLESS = new Terms(
  'service; api; back ?end; pipeline; engine; bot; cli; command line; library; gateway; script; core; kernel',
  '服务(?![器于员]);接口;引擎;机器人;命令行;脚本;网关;核心;内核',
);

function stated(table: Table, brief: Brief, withHints: boolean): [Need, string][] {
  // An aside is weak evidence: it takes back the bare name of a need, but not a tool that is named.
  const asked = brief.asides.split('\n').reduce((text, aside) => text.replace(`\n${aside}`, '\n'), brief.wanted);
  return table.flatMap(([need, { names, signs, hints }]): [Need, string][] => {
    if (brief.refused && names.occurIn(brief.refused)) return [];
    const sure = names.foundIn(asked)[0] ?? signs.foundIn(brief.wanted)[0];
    const word = sure ?? (withHints && !isRefused(need, brief) ? hints?.foundIn(asked)[0] : undefined);
    return word ? [[need, word]] : [];
  });
}

export function isRefused(need: Need, { refused, asides }: Brief): boolean {
  const terms = SOFTWARE_NEEDS[need] ?? OTHER_NEEDS[need];
  if (!terms) return false;
  if (asides && terms.names.occurIn(asides)) return true;
  if (!refused) return false;
  if (need === 'frontend' && /\binterface\b/.test(refused)) return true;
  return [terms.names, terms.signs, terms.hints].some((family) => family?.occurIn(refused));
}

/** Schools have tests, shops take payments and armies deploy: one such word alone does not make a brief technical. */
const EVERYDAY: Need[] = ['testing', 'payments', 'deployment', 'data-ml'];

function showsSoftware(brief: Brief): boolean {
  const [first, second] = stated(SOFTWARE, brief, false);
  if (!first || second) return first !== undefined;
  const { signs, hints } = SOFTWARE_NEEDS[first[0]] as NeedTerms;
  return !EVERYDAY.includes(first[0]) || [signs, hints].some((terms) => terms?.occurIn(brief.wanted));
}

/** The needs that the brief names. */
export function statedNeeds(brief: Brief, subject: Subject): Evidence {
  const other = stated(OTHER, brief, false);
  if (subject === 'prose') return new Map(other);
  const sure = subject === 'software' || showsSoftware(brief);
  return new Map([...(sure ? stated(SOFTWARE, brief, true) : []), ...other]);
}

/** What work of this kind and size takes, although the brief does not say so. */
function impliedNeeds(brief: Brief, needs: Evidence, tier: Tier): Need[] {
  const { wanted, refused } = brief;
  const actors = ACTORS.foundIn(wanted).length;
  const application = actors > 0 || APPLICATION.occurIn(wanted) || TOOL.occurIn(wanted);
  const shared = SHARED_STATE.occurIn(wanted) || needs.has('auth') || needs.has('payments');
  const hasFace = needs.has('frontend') || needs.has('mobile');
  const serverless = SERVER.occurIn(refused) || (tier === 'standard' && SERVERLESS.occurIn(wanted));
  const operated = OPERATED.occurIn(wanted);
  const implied: Need[] = [];
  if (
    !serverless &&
    ((shared && (application || hasFace)) || ((application || operated || hasFace) && atLeast(tier, 'complex')))
  ) {
    implied.push('api', 'database');
  }
  if (shared && !hasFace && !HEADLESS.occurIn(wanted) && (application || needs.has('auth'))) implied.push('frontend');
  if (actors > 1 || (application && hasFace && atLeast(tier, 'complex'))) implied.push('auth');
  if (operated && atLeast(tier, 'complex')) implied.push('deployment');
  if (tier === 'enterprise') implied.push('api', 'database', 'deployment');
  if (tier === 'enterprise' && !HEADLESS.occurIn(wanted)) implied.push('frontend', 'auth');
  return implied;
}

/** The stated needs, with those that follow from them and from the tier, in the order of `NEEDS`. */
export function allNeeds(brief: Brief, subject: Subject, named: Evidence, tier: Tier): Evidence {
  const needs = new Map(named);
  const builds =
    subject === 'software' ||
    SOFTWARE.some(([need]) => needs.has(need)) ||
    (tier === 'enterprise' && DIGITAL.occurIn(brief.wanted));
  if (tier === 'enterprise' && !needs.has('compliance') && !isRefused('compliance', brief)) needs.set('compliance', '');
  if (builds && tier !== 'simple') {
    for (const need of impliedNeeds(brief, named, tier)) {
      if (!needs.has(need) && !isRefused(need, brief)) needs.set(need, '');
    }
  }
  // A small job that only mentions a law, such as a typo in a policy, is not work on complying with it.
  if (tier === 'simple' && !CHECKING.occurIn(brief.opening)) needs.delete('compliance');
  if (subject === 'software' && !SOFTWARE.some(([need]) => needs.has(need))) needs.set('code', '');
  if (subject === 'prose' && needs.size === 0) needs.set('writing', '');
  return new Map(NEEDS.flatMap((need) => (needs.has(need) ? [[need, needs.get(need) as string]] : [])));
}

/** The needs whose tools a text names, such as a list of dependencies or a memory. */
export function technologiesIn(text: string): Evidence {
  const plain = normalise(text);
  return new Map(
    SOFTWARE.flatMap(([need, { signs }]) =>
      signs
        .foundIn(plain)
        .slice(0, 1)
        .map((word) => [need, word]),
    ),
  );
}
