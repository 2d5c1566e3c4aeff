import type { Brief } from './brief.ts';
import { Terms } from './terms.ts';

const raw = String.raw;

/** A program that people use, and that keeps their data. */
export const APPLICATION = new Terms(
  'app; application; platform; system; portal; marketplace; saas; crm; erp; cms; lms; web ?site; site; tracker; shop; store; forum; back ?end; service; software; messenger',
  '系统;平台;应用;软件;网站;小程序;商城;门户;论坛;后台;中台;服务(?![器于员]);博客;客户端;电子病历;app(?![a-z])',
);

/** The kinds of people who will use what is built. */
export const ACTORS = new Terms(
  raw`(?:user|member|customer|staff|admin|manager|employee|student|teacher|patient|doctor|guest|visitor|people|owner|seller|buyer|driver|parent|volunteer|moderator|client|player|organi[sz]er|candidate|employer|technician|applicant|tenant|resident|reader|author|donor|coach|nurse|agent|editor|attendee|neighbou?r|shopper|participant|reviewer)s? (?:can|should|need|must|will|to|post|apply|book|pay|see|view|upload|submit|browse|register|vote|moderate|approve|\w+ (?:in|up|a|an|and|their|the))`,
  '(?:用户|会员|队员|成员|顾客|客户|员工|店员|管理员|主管|经理|学[员生]|老师|家长|患者|医生|商家|骑手|司机|居民|读者|业主|访客|前台|财务|求职者|企业|乘客|客人|住户|志愿者|教练|作者|买家|卖家|店长|大家)(?:[能可在用按发投]|扫码|预约|报名|上传|登录|注册|提交|审[批核]|查看|各自)',
);

const PROGRAMMING = new Terms(
  raw`code(?:base)?; script; function; class; module; library; repo(?:sitory)?; bug; refactor; compiler; cli; command line; bot; plugin; extension; regex; algorithm; kernel; firmware; game; tool; engine; pipeline; server; monolith; mainframe; allocator; scrape\w*
  python; javascript; typescript; java; golang; rust; ruby; php; bash; node; npm; git; js; ts; py; page; screen; button; blog; implement; automat\w+; online; users?; logo; css; http; json; yaml; branch; commit; pull request; crash\w*; exception; protocol; copilot; chatbot; interface; desktop; interactive; migration; runtime; notebook; workflow file; config; job; stack`,
  '代码;脚本;函数;模块;程序;项目;重构;编译;命令行;机器人;插件;正则;算法;内核;固件;游戏;工具;引擎;服务器;爬虫;开发;实现;自动;线上;在线;网上;交互;运行时;用户;崩溃;闪退;异常;日志;分支;仓库代码;功能;配置;报错;按钮;页',
);

/** The product is text or advice, so whatever technology it names is only its topic. */
const PROSE = new Terms(
  raw`(?:write|draft|compose|prepare|produce|create|make|put together|give me|need|want|outline)\b(?: [\w'_]+){0,6}? (?:post|article|essay|e ?mail(?! (?:template|service|sender|notif|valid|pars))|letter|memo|note|poem|haiku|story|speech|toast|bio|announcement|newsletter|summary|report(?! (?:generator|page|builder))|paper|whitepaper|proposal|explainer|guide|handbook|faq|tweet|caption|slogan|tagline|(?:job|product) (?:description|ad)|outline|presentation|slide|deck|quiz|course|curriculum|(?:business|lesson|marketing) plan|paragraph|blurb|copy|reply|agenda|checklist|itinerary|ebook|book|limerick|sonnet|song|joke|riddle|testimonial|review|invitation|message|overview|introduction|tutorial|op ed|column|eulogy|obituary|glossary|flyer|brochure|resume|cv|apology)
  (?:write|draft|compose)\b(?: [\w'_]+){1,7}? (?:about|explaining|announcing|describing|thanking|inviting|on (?:why|how)); \d+ word; interview questions
  ^(?:please |can you |could you )?(?:explain|summari[sz]e|translate|proofread|rephrase|reword|research|brainstorm|suggest|recommend|describe|define|tell me|what (?:is|are|does)|what's|who|plan (?:a|an|our|my)|organi[sz]e (?:a|an|our)|conduct)
  draft (?:a|an|the|me); typo; spelling; wording`,
  raw`(?:写|拟|起草|编|出|准备|整理成?|做)[^\n]{0,3}[篇封份则首段条本道句][^\n]{0,24}(?:文|信|邮件|通知|公告|报告|简报|总结|稿|诗|故事|介绍|说明|计划书|方案|手册|指南|摘要|纪要|朋友圈|题|清单|大纲|提纲|启事|ppt|攻略|词|消息|感言|简历|试卷|测试|口号|标语)
  写[个一][^\n]{0,12}(?:请假条|文章|邮件|通知|文案|总结|故事|简介|发言|周报|日报|口号|标题|笑话|大纲);[百千\d]\s?字;面试题
  写一?[篇封则首];^(?:请|帮我|麻烦)*(?:解释|翻译|总结|润色|校对|调研|研究|介绍|讲讲|说说|科普|策划|筹办|推荐[几一]|想[几一二三五十\d])
  翻译成;润色;摘要;是什么;什么是;有什么区别;什么意思;错别字;[起取想][^\n]{0,10}名字`,
);

/** Asks for software in so many words, even if it also asks for text. */
const BUILDING = new Terms(
  raw`(?:build|implement|develop|code|deploy|program|rebuild|set up)\b(?: [\w']+){0,5}? (?:app|application|site|website|api|service|system|platform|tool|script|pipeline|dashboard|prototype|bot|page)
  (?:write|create|make)\b(?: [\w']+){0,3}? (?:script|function|program|app|tool|bot|service|endpoint|query|test|page|site|website)`,
  raw`(?:开发|搭建|实现|建设|部署|[做写搭]一?[个套])[^\n]{0,14}(?:系统|平台|网站|网页|页面|小程序|应用|接口|脚本|工具|函数|程序|服务|机器人|app)`,
);

/** `prose` is about anything and builds nothing; `other` shows no sign of software. */
export type Subject = 'software' | 'prose' | 'other';

export function subjectOf({ wanted, opening }: Brief): Subject {
  if (PROSE.occurIn(opening) && !BUILDING.occurIn(wanted)) return 'prose';
  const technical = APPLICATION.occurIn(wanted) || PROGRAMMING.occurIn(wanted);
  return technical || ACTORS.foundIn(wanted).length > 1 ? 'software' : 'other';
}
