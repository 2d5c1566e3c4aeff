import { sortClauses } from './negation.ts';
import { simplified } from './simplified.ts';
import { normalise, Terms } from './terms.ts';

/** A request says what it wants near its start; reading further only costs time. */
const READ_LENGTH = 6000;

/** Everyday phrases that contain a technical word. */
const IDIOMS = new Terms(
  String.raw`
  pay(?:s|ing)? (?:attention|tribute|off|respect|gap|rise); paid (?:\w+ ){0,3}(?:attention|off|leave|holiday|media|search|social); git checkout
  (?:hotel|late|library) checkout; (?:fashion|role|business|financial|scale|mental|pricing|operating|revenue|valuation|memory|threat|data|domain|cost) model
  model (?:train|railway|kit|answer|home); (?:shipping|storage|food|plastic|cargo|flex|grid) container; container (?:ship|garden|port|div|width|quer)\w*
  (?:blood|driving|theory|swimming|maths?|fitness|eye|citizenship|language|personality|spelling|covid|taste|pregnancy|placement|practice|litmus|a/b|ab|hypothesis|statistical|t|lab) test(?:ing)?; test (?:cricket|match|drive|kitchen|score|result|tube|prep)
  (?:troop|military|staff|capital) deployment; (?:sales|hiring|deal|talent|oil|gas) pipeline; press release; home staging; mobile (?:home|library|clinic|number|phone number)
  \d+ page; (?:one|two|three|four|five|ten|twenty) page (?=report|summary|memo|brief|essay|paper|letter|resume|cv); page (?:number|\d+); table of contents
  (?:times|periodic|league|dining|markdown|comparison) table; (?:price|stock|body mass|array|z) index; take into account; accounts? (?:payable|receivable|manager)
  (?:savings|bank|instagram|twitter|social media) account; react(?:s|ed)? (?:to|when|with); swift (?:reply|response|action|code); taylor swift; rest (?:of|day|and)
  (?:job|grant|visa|loan|college|university|patent) application; (?:construction|building|camp|heritage|trial|on) site; (?:customer|civil|room|funeral) service
  (?:solar|immune|nervous|school|metric) system; (?:train|oil|political) platform; (?:monitor|sun|green) screen; screen time; sign (?:language|off); security (?:guard|deposit)
  (?:email|mail|ad) campaign; (?:bird|animal|human) migration; cash register; (?:staff|employee|strength|marathon|dog) training; front page; (?:first|last|second|third|title|cover) page
  (?<=(?:on|of|in|from) (?:the|our|my) )(?:log ?in|sign ?(?:in|up)|checkout|payment|billing)(?= (?:page|screen)); (?:log ?in|sign ?(?:in|up)|checkout|pay)(?= button)
  (?<=(?:note|post|article|essay|e ?mail|letter|talk|book|story|slide|paragraph|report|memo|blog|podcast|newsletter)s? )about(?: [\w']+){1,6}`,
  `支付意愿;(?:工作|战略|决策|兵力|安排|会议|任务|防汛|动员)部署;部署(?:工作|会议?|安排);(?:性格|心理|体能|体质|血液|水平|口味|压力自|入学|单元小?|随堂)测(?=试[题卷]|验);(?:性格|心理|体能|体质|智力|英语)测试;测试[题卷]
  (?:商业|财务|估值|盈利|高达|飞机|汽车|建筑|思维|胜任力|数据|权限|内存|领域)模型;中国移动;移动(?:电源|硬盘|公司|到|一下|文件);(?:有机|质量|资格|绿色|体系|学历|教师|iso ?\\d*)认证
  (?:type-?c|usb|hdmi|雷电|充电|水管|硬件|电源|网线)\\s?接口;接口人;(?:玻璃|塑料|保鲜|密封|食品)容器;(?:生产|装配|车间)流水线;(?:台风|诺曼底)登[陆录];注册(?:会计师|资本|商标|公司|地址)
  公众号(?=文章|推文);(?:产业链?|供应链|销售|大脑|芯片)[前后]端;苹果(?=[树园派汁醋]);(?:体能|力量|员工|军事)训练;训练(?:营|计划);发布会;(?:品牌|商标)授权;授权(?:书|委托);系统(?:地|性|综述|梳理|学习);应用(?:场景|题|到|于|前景|现状)
  (?:登录|注册|支付|付款|结算)(?=按钮|(?:页面?|界面)(?:的|上|[底顶]部));第.{1,3}个?页面?;关于[^,。;\\n]{1,24}的(?=文章|通知|报告|邮件|笔记|论文|讲话|博客|说明)`,
);

const CODE_BLOCK = /```[\s\S]*?(?:```|$)/g;
const ADDRESS = /https?:\/\/[!-~]+/g;
const QUOTATION = /"[^"\n]{1,120}"|“[^”\n]{1,120}”|「[^」\n]{1,120}」|《[^》\n]{1,60}》/g;
/** The name of a file says little (`checkout.js`), but its kind may (`.sql`). */
const FILE_NAME = /(?<![\w-])(?!(?:next|vue|nuxt|react|node|three|d3|nest)\.js)[\w-]{1,80}\.(?=[a-z]{1,5}\b)/g;
/** "Translate the following: ..." What comes after is material, however much it talks of systems. */
const MATERIAL =
  /^(.{0,60}?(?:(?:translat|summari[sz]|proofread|rewrit|rephras|shorten|polish|repl|explain|read)\w*\b.{0,40}?\b(?:this|these|following|below)\b|(?:翻译|总结|润色|校对|改写|概括|摘要|阅读).{0,12}?(?:下面|以下|下列|如下|这[段篇封份])|(?:下面|以下|下列|这[段篇封份]).{0,20}?(?:翻译|总结|润色|校对|改写|概括|摘要))[^:\n]{0,80})[:\n]/;

export interface Brief {
  /** The distinct clauses that ask for something, one to a line. */
  wanted: string;
  /** The clauses that rule something out, one to a line. */
  refused: string;
  /** What a closing remark seems to set aside, one to a line. */
  asides: string;
  /** The start of the request, where its main verb and object are. */
  opening: string;
}

const OPENING_CLAUSES = 2;

/** Reduces a request to its own words: without quotations, pasted material and idioms, and sorted by negation. */
export function readBrief(text: string): Brief {
  const plain = simplified(normalise(text.slice(0, READ_LENGTH))).trim();
  const request = (MATERIAL.exec(plain)?.[1] ?? plain).replace(CODE_BLOCK, ' ').replace(ADDRESS, ' ');
  const unquoted = request.replace(QUOTATION, (quotation) => (quotation === request ? quotation : '_'));
  const { wanted, refused, asides } = sortClauses(IDIOMS.removeFrom(unquoted.replace(FILE_NAME, 'file .')));
  return {
    wanted: [...new Set(wanted)].join('\n'),
    refused: refused.join('\n'),
    asides: asides.join('\n'),
    opening: wanted.slice(0, OPENING_CLAUSES).join('\n'),
  };
}
