import type { Brief } from './brief.ts';
import { SOFTWARE_NEEDS } from './need-terms.ts';
import type { Evidence } from './needs.ts';
import { ACTORS, APPLICATION, type Subject } from './subject.ts';
import { Terms } from './terms.ts';

const raw = String.raw;

/** One small thing is made, changed or asked. */
const SMALL_ACT = new Terms(
  raw`fix; correct; change; rename; bump; tweak; adjust; remove; delete; update; swap; replace the; add (?:a|an|one|the); show; hide; print; convert; sort; count; list; find; check; read; run; plot; look
  explain; summari[sz]e; translate; proofread; rephrase; reword; shorten; suggest; tell; what; why; how (?:do|to|can|many|much); hello; hi; thanks`,
  raw`修复;修一?下;改[成为一下大小掉个];[调换删去][成掉一整大除];[加补]一?[个条行列上];补几;查一?[下出];看一?[下看];一下;转成;重命名;解释;翻译;润色;总结;列[一出];想\S个;是什么;为什么;怎么;你好;谢谢;把`,
);
const SMALL_THING = new Terms(
  raw`typo; function; helper; script; snippet; regex; query; one liner; column; field; button; colou?r; font; label; link; line; variable; file; folder; config; endpoint; bug; error; toggle; cron
  e ?mail; letter; note; post; poem; haiku; bio; tweet; caption; paragraph; sentence; abstract; announcement; bullet; \d{2,3} word; calculator; timer; countdown
  short; small; quick; tiny; simple; little; brief; single; just; only; nothing fancy; why; which; what's; wrong; one (?:page|html)`,
  raw`函数;脚本;正则;字段;按钮;颜色;字[号体];链接;变量;文件;配置;报错;错别字;一[条行句段封则首篇];[写加]个;邮件;通知;短文;文案;清单;[百\d]\s?字;计算器;倒计时;小(?:工具|网页|脚本|问题);简单;简短;只要;就行;即可;就可以;就好;单页;做个;什么;哪里;怎么回事;原因`,
);

/** A whole thing is made. */
const MAKING = new Terms(
  'build; create; develop; design; implement; make (?:a|an|me|us); write (?:a|an) (?:\\w+ ){0,3}(?:service|tool|library|app|bot|suite); set up; launch; produce; plan; organi[sz]e; put together; prepare; establish; conduct; carry out; research; train; we (?:need|want); i (?:need|want)',
  '[做搭建编]一?[个套款本门];写一[个套];搭建;开发;设计;实现;建设;构建;建立;打造;策划;筹[办备];制定;调研;研究;训练;完成;想要',
);
const WHOLE = new Terms(
  raw`dashboard; bot; game; tool; extension; suite; pipeline; api; library; handbook; manual; guide; course; curriculum; campaign; strategy; (?:business|marketing|launch|project|content) plan; proposal; paper; deck; study; programme; workshop
  (?:\d\d+|ten|twelve|fifteen|twenty|thirty|forty|fifty) (?:slide|chapter|lesson|article); \d{1,3},?000 word; chapter`,
  raw`看板;机器人;游戏;工具;插件;官网;流水线;一[套本门场];手册;指南;课程?;方案;计划书;白皮书;论文;(?:调研|研究|分析)报告;[十\d]\s?多?页;[万]字;[三四五六七八九]千字;每[章周]`,
);
/** Steps of work other than building. */
const STEPS = new Terms(
  raw`research; compar(?:e|ison); analy[sz]\w+; review; assess\w*; evaluat\w+; interview; estimate; forecast; budget; draft; recommend\w*; clean; chart; shortlist; audit; survey; model; outline; schedule; deliver; benchmark; validat\w+; prioriti[sz]e; write up; map`,
  '调研;对比;比较;分析;评估;审[阅查核];核查;访谈;测算;预测;预算;建议;清洗;归纳;梳理;筛选;排期;大纲;可视化;交付;汇报;预案;验证;整理;撰写',
);
const INCLUDING = new Terms(
  'with; including; covering; plus; each; where; supports?; lets?',
  '包[括含];涵盖;支持;覆盖;能;可以;还要;以及;并;再',
);

/** Things that an application does, each a piece of work. */
const FEATURES = new Terms(
  raw`search; filter\w*; pagination; upload; import; export; notif\w+; reminder; alert; comment; chat; messaging; rating; review; booking; calendar; cart; tag(?:ging)?; favourite; leaderboard; history; report(?:s|ing); analytics; approval; workflow
  profile; onboarding; moderation; schedul(?:ing|er); tracking; map; video; invoic\w+; subscription; backup; retr(?:y|ie); dedup\w+; versioning; sharing; gallery; level; permission; role; documentation; migration; encryption; compression`,
  '搜索;筛选;分页;上传;导[入出];通知;提醒;评论;留言;聊天;评[分价];预[约订];日历;购物车;标签;收藏;排行;历史;报表;统计;审[批核];工作流;入驻;定位;地图;视频;订阅;备份;重试;去重;版本;分享;关卡;权限;角色;迁移;加密;压缩;优惠券;售后;物流;推送;打卡;报名',
);

/** Parts that run on their own and must work together. */
const SYSTEMS = new Terms(
  raw`micro ?service; (?:\w+|\d+) services; monolith; queue; kafka; rabbitmq; event (?:bus|driven|sourcing|stream|processing|collection); broker; worker; gateway; cach(?:e|ing); redis; cdn; cluster; kubernetes; k8s; service mesh; terraform; gitops
  stream(?:ing)?; real ?time; live; web ?socket; mqtt; ingest\w*; orchestrat\w+; airflow; spark; flink; data warehouse; lakehouse; feature store; change data capture; pipeline; engine; crawler; transcod\w+; search index; full text
  (?:customer|courier|driver|rider|mobile|companion|android|ios) app; portal; console; erp; sap; pos; firmware; edge; sensor; device; fleet; dispatch\w*; match(?:ing|making); routing; payout; reconcil\w+; ledger; settle\w+
  auto ?scal\w+; canary; roll ?back; tracing; observability; monitoring; drift; serving; multi (?:tenant|device|player|currency|vendor|region); multiplayer; marketplace; platform; offline; sync\w*; framework; harness; provider; partner; vendor; third party; bluetooth; video (?:call|consult\w*|conferenc\w+); webrtc; llm; vector; index\w*; rerank\w*; hand ?over; cloud; backend; proxy; scheduler; cut ?over; back office; telematics; off chain; telemetry; alerting; integrat(?:e|ion)(?! test)`,
  raw`微服务;[个多]服务;独立服务;单体;队列;网关;缓存;集群;总线;中间件;实时;流式;直播;转码;采集;埋点;调度;编排;数仓;数据湖;特征平台;引擎;流水线;检索;召回;[精重]排;推理
  (?:用户|骑手|司机|商家|乘客|管理|移动|服务|客户|多)端;门户;运营后台;终端;设备;固件;边缘;传感器;闸机;派单;匹配;风控;对账;[结清]算;分账;[扩缩]容;伸缩;灰度;回滚;限流;链路;监控;告警;多租户;平台;体系;离线;同步;打通;联动;对接;框架;中心;中台;工作台;撮合;通道;上报;流转;割接;蓝牙;视频(?:接诊|通话|会议|流);大模型;向量;第三方;多个;两个 ?app;核心系统;云端`,
);
/** Work that takes a specialist, however it is split. */
const DEPTH = new Terms(
  raw`distributed; consensus; raft; paxos; crdt; replicat\w+; shard\w*; lineariz\w+; conflict (?:resolution|free); exactly once; idempoten\w+; lock free; fault (?:toleran\w+|injection); compiler; type (?:inference|checker); garbage collect\w+; jit; interpreter; runtime; virtual machine; kernel; allocat(?:or|ion); device driver; rtos; fpga; cuda; gpu; simd
  formal\w* (?:verif|proof|method)\w*; prove; cryptograph\w+; end to end encrypt\w+; zero knowledge; smart contract; slam; sensor fusion; path planning; simulat(?:or|ion); solver; optimi[sz](?:er|ed|ing|ation); ray trac\w+; physics; render(?:er|ing); codec; query planner; storage engine
  fine tun\w+; quanti[sz]\w+; reinforcement; retriev\w+; rank(?:ing|er); backtest\w*; trading; low latency; collaborative; anti cheat; from scratch; re ?architect\w*; re ?platform\w*; legacy
  due diligence; meta analysis; systematic review; valuation; merger; acqui(?:re|sition); econometric\w*; causal; actuarial; sensitivity; feasibility; litigation; restructur\w+; clinical; genom\w+; peer review; international; go to market; multi year; market entry; (?:five|three|ten) year (?:plan|strategy|roadmap); supply chain; scenario; solidity; blockchain; invariant; microsecond; numerical; finite element; monte carlo; signal processing; embedded; multi agent; static analy\w+; distill\w+; pre ?train\w*; concurrency; throughput; stored procedure; patent; ipo; transformation`,
  raw`分布式;共识;一致性;多副本;分片;分库;事务;冲突;幂等;无锁;故障注入;编译;运行时;类型推导;垃圾回收;解释器;虚拟机;内核;操作系统;寄存器;驱动;芯片;形式化;端到端加密;零知识;智能合约;融合;路径(?:规划|优化);仿真;求解;渲染;编解码;存储引擎;多机多卡
  微调;量化;强化学习;回测;交易系统;高并发;低延迟;协同编辑;帧同步;反作弊;音视频;从零;自研;架构;拆[成分];超卖;秒杀;知识图谱;多模态
  尽职调查;尽调;荟萃;综述;估值;[并收]购;重组;因果;精算;敏感性;可行性;诉讼;临床;基因;国际;招股;战略;供应链;区块链;微秒;有限元;数值;信号处理;嵌入式;多智能体;静态分析;蒸馏;预训练;同时编辑;协[同作];动态定价;存储过程;异构;并行;移植;专利;转型;[三五十]年规划`,
);
/** Many users, things or transactions. */
const LOAD = new Terms(
  raw`(?:\d{1,3}(?:,\d{3})+|\d{4,}|\d+k|thousands?|hundreds)(?: of)?(?: \w+){0,2} (?:worker|student|patient|client|tenant|user|customer|player|device|sensor|request|event|transaction|order|message|vehicle|attendee|people|employee|staff|merchant|compan(?:y|ie)|store|school|supplier|document|camera|seller)
  million; billion; [tp]b; (?:tera|peta)byte; concurrent; (?:per|a) second; [qrt]ps; \d+ ?(?:ms|millisecond); at scale; peak`,
  raw`[万亿](?!字|元|块|一);千[人家台座名篇];每秒;日均;峰值;高峰;并发;同时在线;毫秒;海量;[tp]b ?级`,
);

/** A whole large organisation, or a whole population, is served. */
const BREADTH = new Terms(
  raw`(?:company|organi[sz]ation|enterprise|group|bank|nation|state|country|world|firm|city|province|government|system|agency|hospital) ?wide; national; federal; global(?:ly)?; multinational; ministry; government; citizen; resident; statewide; fortune \d+
  subsidiar(?:y|ie); business unit; legal entit(?:y|ie); jurisdiction; member state; (?:whole|entire) (?:company|group|bank|organi[sz]ation|province|state|country|city|region|network); public sector; in the country; all \d+; across (?:all|every|the (?:group|country|company|organi[sz]ation)); worldwide; conglomerate; stock exchange; (?:all|every) (?:our )?(?:department|site|branch|region|countr|division|plant|hospital)\w*
  (?:\d[\d,]*|six|seven|eight|nine|ten|twelve|\w+teen|twenty|thirty|forty|fifty|sixty) (?:\w+ )?(?:countrie|hospital|plant|factorie|branche|airport|agencie|campuse|clinic|school|companie|application|market|state|bank)
  \d{1,3},\d00 (?:\w+ ){0,2}(?:employee|staff|worker|store|branche|school|compan(?:y|ie)|organi[sz]ation|clinician); million (?:\w+ )?(?:customer|patient|passenger|home|subscriber|account|polic(?:y|ie)|member|pupil|meter|household); (?:our|the|a) (?:\w+ ){0,2}(?:telecom|railway|health service|bank|airline|insurer|utility|carrier|exchange|group); mainframe; core banking; enterprise`,
  raw`全(?:国|省|市|行|球|集团|公司|网|院|员|域);[省国市][级家];集团;跨国;跨境;[子分]公司;分支机构;分行;事业部;法人;委办局;政务;市民;央企;国企;总署;总局;部委;路网;总部;企业级;核心(?:业务|系统|交易);银行;券商;保险公司;电网;运营商;航空公司;铁路;医保;社保;商行;交易所;持牌;金融机构;三甲
  [十百千\d]\s?多?[个家座所套](?:国家|门店|网点|企业|高校|医院|工厂|省|机场|学校|系统|应用|基地|机构);万名?(?:员工|职工|客户);统一`,
);
/** It must not stop or lose anything. */
const AVAILABILITY = new Terms(
  raw`99\.9+; (?:four|five) nines; sla; uptime; high(?:ly)? availab\w+; availability (?:target|of); fail ?over; disaster recovery; active (?:active|passive); multi region; (?:two|three|multiple|several) (?:regions|data cent\w+); standby; rto; rpo; recovery (?:time|point|target|objective)
  24/7; 24x7; round the clock; (?:zero|no|without) (?:downtime|data loss|lost|interrupt\w+|outage); (?:never|cannot|can't|not) (?:go|goes|be) (?:down|offline); business continuity; (?:mission|safety) critical; always on; redundan\w+; outage; survive; stay (?:up|online|available); keeps? (?:running|working|trading); loss of (?:a|an|one); (?:secondary|backup|recovery) (?:site|region); never (?:missed|lost|stop|fail)\w*; goes (?:dark|down); resilien\w+`,
  raw`可用[性率];高可用;[三四五]个[九9];[双多]活;容灾;灾备;两地三中心;主备;热备;故障(?:自动)?(?:切换|转移);不间断;不[能得可]?(?:中断|停机|停服|停);零(?:丢失|停机|中断);恢复时间;业务连续;[7七]\s?[×x*乘]\s?(?:24|二十四);全天候;多[地区]域;异地;冗余;机房故障;互为备份;rpo;rto;sla;[秒分]钟?级?内?(?:切换|恢复)`,
);

const PART_BREAK = /[\n:、]|\b(?:and|then|plus)\b|以及|[和与及并]/;
const WORD = /[a-z\d]+|[一-龥]{1,2}/g;
/** Past these, more text is more detail rather than more work. */
const MOST_WORDS = 120;
const MOST_PARTS = 20;
/** Even a small request runs to this many clauses. */
const FEW_PARTS = 5;

export const MEASURES = [
  'words',
  'parts',
  'needs',
  'smallAct',
  'smallThings',
  'prose',
  'making',
  'application',
  'newApplication',
  'actors',
  'features',
  'substance',
  'manyParts',
  'whole',
  'steps',
  'including',
  'systems',
  'depth',
  'load',
  'breadth',
  'regulation',
  'availability',
  'duties',
] as const;
export type Measures = Record<(typeof MEASURES)[number], number>;

/** What makes work large. Counts are damped, so that no single kind of word decides alone. */
export function measure({ wanted, opening }: Brief, subject: Subject, needs: Evidence): Measures {
  const count = (terms: Terms): number => Math.log1p(terms.foundIn(wanted).length);
  const parts = wanted.split(PART_BREAK).filter((part) => part.trim().length > 1).length;
  const breadth = count(BREADTH);
  const actors = count(ACTORS);
  const features = count(FEATURES);
  const whole = count(WHOLE);
  const steps = count(STEPS);
  const systems = count(SYSTEMS);
  const depth = count(DEPTH);
  const load = count(LOAD);
  const availability = count(AVAILABILITY);
  const regulation = Number(needs.has('compliance'));
  const making = Number(MAKING.occurIn(opening));
  const application = Number(subject === 'software' && APPLICATION.occurIn(opening));
  return {
    words: Math.log1p(Math.min(wanted.match(WORD)?.length ?? 0, MOST_WORDS)),
    parts: Math.log1p(Math.min(parts, MOST_PARTS)),
    needs: Math.log1p([...needs.keys()].filter((need) => need in SOFTWARE_NEEDS).length),
    smallAct: Number(SMALL_ACT.occurIn(opening)),
    smallThings: count(SMALL_THING),
    prose: Number(subject === 'prose'),
    making,
    application,
    newApplication: making * application,
    actors,
    features,
    substance: Number(making * application + whole + actors + features + systems + depth > 0 || steps > 1),
    manyParts: Math.log1p(Math.max(0, Math.min(parts, MOST_PARTS) - FEW_PARTS)),
    whole,
    steps,
    including: count(INCLUDING),
    systems,
    depth,
    load,
    breadth,
    regulation,
    availability,
    duties: Number(regulation ? breadth + load + availability > 0 : breadth > 0 && availability > 0),
  };
}
