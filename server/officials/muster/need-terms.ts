import type { Need } from '../../../shared/muster.ts';
import { Terms } from './terms.ts';

export interface NeedTerms {
  /** Names of the whole kind of work. Ruling one out rules out the need, whatever else the brief says. */
  names: Terms;
  /** Tools and tasks that belong to it. */
  signs: Terms;
  /** Everyday words that point to it only in a brief about software. */
  hints?: Terms;
}

const raw = String.raw;

export const SOFTWARE_NEEDS: Partial<Record<Need, NeedTerms>> = {
  frontend: {
    names: new Terms(
      'front ?end; g?ui; (?:user|web|graphical) interface; web (?:app|client|version|ui)',
      '前端;界面;网页[端版]',
    ),
    signs: new Terms(
      raw`web ?(?:site|page); web (?:application|console|portal|map|form|shop|dashboard|platform|tool); landing page; home ?page; dashboard; portal; storefront
      admin (?:panel|console|area|page|screen|interface); back office; cookie banner; s?css; html; tailwind; bootstrap; react(?! native); vue; svelte(?:kit)?; angular; next\.?js; nuxt; astro; hugo; jekyll
      wordpress; electron; tauri; qt; [jt]sx; webgl; desktop (?:app|application|client|tool|program); (?:chrome|browser|firefox) (?:extension|game|based); in (?:the|a) browser
      nav ?bar; navigation (?:bar|menu); drop ?down; tooltip; modal; sidebar; footer; favicon; carousel; lightbox; dark (?:mode|theme); responsive; drag and drop; design system; online (?:shop|store)`,
      '网页;网站;官网;页面;首页;主页;落地页;[详列表录册置]情?页;门户;看板;大屏;仪表[盘板];管理[后平]台;运营后台;后台管理;管理端;控制台;工作台;桌面(?:端|应用|软件|程序|客户端|工具);浏览器;导航栏;侧边栏;页脚;弹窗;下拉;样式;响应式;[深暗]色(?:模式|主题);夜间模式;组件库;h5;pc ?端;web ?端;商城',
    ),
    hints: new Terms(
      'site; page; web; blog; button; form; screen; layout; font; banner; menu; widget; browser; console; editor; chart; kanban; shop; cart; forum; wiki; viewer; spinner; icon; logo; heading; header; padding; margin; hero; calendar view; animation; theme; tab; grid; interactive; view',
      '按钮;表单;布局;字号;字体;图标;菜单;轮播;图表;博客;论坛;后台(?!任务|服务|进程|运行);编辑器;可视化;客户端;组件;单页;居中;间距;圆角;加粗;卡片;动画;视图;背景色;网上;logo',
    ),
  },
  api: {
    names: new Terms('api; back ?end; server side; endpoint', '接口;后端;服务端'),
    signs: new Terms(
      raw`restful; (?:get|post|put|patch|delete) /\w+; status code; cors; rest (?:service|interface); graphql; grpc; web ?hook; web ?socket; openapi; swagger; micro ?service; (?:web|http) (?:service|server); over http
      fastapi; flask; express(?= app| server| route|\.js); django; rails; laravel; spring boot; nest\.?js; fhir; hl7; edi; mqtt; sdk; (?:slack|discord|telegram) bot`,
      '微服务;网关;回调;开放平台;(?:飞书|钉钉|微信|企微)机器人;(?:推理|在线|http|web) ?服务;在线推理',
    ),
    hints: new Terms(
      raw`integrat(?:es?|ed|ing|ions?)(?! test); sync(?:s|ed|ing)? (?:\w+ )?(?:with|to); interfaces? (?:to|with); route handler; server; service; gateway; serving; connector; feed; third party`,
      '对接;打通;(?<!持续)集成(?!测试);接入;联动;双向同步;服务(?![器于员])',
    ),
  },
  database: {
    names: new Terms('database; db; persistence; data ?store', '数据库;[存入落建]库;持久化'),
    signs: new Terms(
      raw`(?:my|no|ms|t )?sql; postgres(?:ql)?; sqlite; mariadb; mongo(?:db)?; redis; dynamo(?:db)?; cassandra; clickhouse; elasticsearch; opensearch; snowflake; bigquery; redshift; supabase; firestore; firebase
      prisma; sqlalchemy; orm; neo4j; timescale(?:db)?; influx(?:db)?; tidb; (?:data|the) warehouse; data lake; lakehouse; (?:key value|feature|vector|event|document) store; storage engine
      (?:foreign|primary) key; stored procedure; query plan; index(?:es)? on; slow query; shard(?:ing|ed)?; change data capture; (?:add|drop|rename)\b[^\n]{0,40}\bcolumn[^\n]{0,30}\btable`,
      '数据表;[建分]表;表结构;分库;慢查询;执行计划;存储过程;[主外]键;数仓;数据(?:仓库|湖|中台);向量库;业务库;存储引擎;表.{0,8}(?:字段|索引);达梦',
    ),
    hints: new Terms(
      raw`schema; oracle; ledger; crud; stor(?:ed|ing|age); stores? (?:the|them|it|all|every|each|data|results); persist\w*; saved; records; history; inventory; index(?:ing)?; quer(?:y|ies); migrations?; catalogu?(?:e|ing)?`,
      '存储;保存;存[到在进起放]|数据存;索引;记录;账务;台账;库存;档案;数据迁移;历史数据',
    ),
  },
  auth: {
    names: new Terms(
      raw`auth; authenticat\w+; log ?in; logging in; sign(?:s|ing)? ?in; user account; accounts?(?= needed| required|$|\n| or| and)`,
      '登[录陆];鉴权;身份(?:认证|验证);用户(?:系统|体系);[账帐]号',
    ),
    signs: new Terms(
      raw`authori[sz]ation; oauth ?2?; oidc; openid; saml; sso; single sign on; scim; ldap; active directory; jwt; [ra]bac; mfa; 2fa; (?:two|multi) factor; passkey; magic link; keycloak; auth0; okta; iam
      password (?:reset|hash\w*); (?:reset|forgot\w*) password; role based; access (?:control|review); per (?:team|user|role) access; identity (?:platform|provider|management|verification); zero trust; api key; access token; session (?:cookie|token|expir\w+|timeout); log ?out; logs in`,
      '单点;统一身份;实名;权限;验证码;双因[素子];多因[素子];零信任;访问控制;[找重][回置]密码;分级授权',
    ),
    hints: new Terms(
      raw`password; permission; roles; sign(?:s|ing)? ?up; regist(?:er|ration); account; members? only; only (?:\w+ ){1,3}(?:can|should|may) (?:see|get|access|view|edit); tenant; invite only; identity`,
      '注册;密码;认证;授权;角色;多租户;会员;只能看;外人',
    ),
  },
  payments: {
    names: new Terms('payment; billing; checkout', '支付(?!宝);付款;付钱;收款;付费;收费'),
    signs: new Terms(
      raw`stripe; paypal; adyen; braintree; paddle; alipay; (?:apple|google|wechat) pay; in app purchase; paywall; payout; chargeback; dunning; (?:take|accept|collect) (?:\w+ )?(?:card|deposit|donation); card (?:charge|transaction|network|processing); pay (?:by|with|online|through|for|a deposit); sepa; ach; escrow`,
      '支付宝;银联;网联;收银;清结算;清算;分账;代扣;内购;计费;在线缴费;收单',
    ),
    hints: new Terms(
      raw`pay(?:s|ing)?; paid; refund; subscri(?:ption|be); invoic(?:e|ing); settle(?:ment|d); credit card; donat(?:e|ion); wallet; deposit; buy; purchase; billed; charged?; commission`,
      '退款;结算;充值;提现;订阅;对账;缴费;购买;买[卡票课];售票;钱包;押金;打赏;佣金;扣[款费]',
    ),
  },
  deployment: {
    names: new Terms(raw`deploy\w*; devops; hosting; infra(?:structure)?; ci(?:/cd)?`, '部署;运维;上线(?![前后时])'),
    signs: new Terms(
      raw`docker\w*; containeri[sz]\w+; kubernetes; k[38]s; helm; terraform; pulumi; ansible; cloudformation; gitops; argo ?cd; jenkins; github action; gitlab ci; circleci; nginx; caddy; systemd
      aws; gcp; azure; ec2; ecs; eks; vercel; netlify; heroku; cloudflare; fly\.io; vps; serverless; continuous (?:integration|delivery); blue green; canary; auto ?scal\w+; load balanc\w+; service mesh
      prometheus; grafana; observability; fail ?over; multi region; active active; disaster recovery; zero downtime; data cent(?:re|er); reverse proxy; (?:ssl|tls) cert\w*; self host\w*; on prem\w*`,
      '容器化;灰度;蓝绿;[扩缩]容;弹性伸缩;负载均衡;持续(?:集成|交付);[阿腾华][里讯为]云;云服务器;[上混私公][合有]?云;机房;容灾;灾备;[双多]活;两地三中心;故障(?:自动)?(?:切换|转移);反向代理;链路追踪;高可用;私有化;自动发布',
    ),
    hints: new Terms(
      raw`container; staging; roll ?(?:back|out); (?:to|in|into) production; cloud; cluster; host(?:ed)? (?:it|on); cron; cdn; monitoring; regions; uptime; release (?:pipeline|process); vm; gpu`,
      '容器;镜像;流水线;回滚;集群;服务器;虚拟机;监控;生产环境;证书;多机',
    ),
  },
  testing: {
    names: new Terms(
      raw`(?<!(?:load|stress|unit|e2e|browser|ui|performance) )test(?:ing)?; qa`,
      '(?<!压力|性能|单元)测试(?!环境|数据|账号|服)',
    ),
    signs: new Terms(
      raw`(?:load|stress|unit|e2e|browser|ui|performance) test(?:ing|ed)?; tested; pytest; jest; vitest; junit; mocha; rspec; playwright; cypress; selenium; k6; jmeter; e2e; tdd; fuzz\w*; pen ?test\w*
      (?:code|line|branch) coverage; fault injection; chaos (?:engineering|experiment); jepsen; parallel run; (?:failover|recovery|dr) (?:drill|exercise|rehearsal); conformance suite`,
      '(?:压力|性能|单元)测试;单测;压测;用例;覆盖率;故障注入;混沌;(?:容灾|灾备|故障|切换)演练;并行(?:比对|验证|运行);回归验证',
    ),
    hints: new Terms(
      'coverage; flaky; rehears(?:ed|al); drill; formally verif(?:y|ied); regression suite; verify (?:the )?(?:data|result); prove equivalence; spec; mock',
      '演练;形式化验证;逐[行笔条](?:校验|比对)',
    ),
  },
  mobile: {
    names: new Terms(
      'mobile (?:app|application|client|version|development); native app; phone app',
      '移动端(?!适配|浏览器|网页|页面|样式|显示);手机(?:端|应用|软件|客户端);移动应用',
    ),
    signs: new Terms(
      raw`ios; android; iphone; ipad; flutter; react native; swiftui; jetpack compose; xcode; expo; app store; google play; play store; testflight; mini ?program(?:me)?; uni ?app; (?:apple|smart) ?watch
      (?:customer|courier|driver|rider|tablet|companion|patient|passenger|technician) app; web(?:,| and|\n) ?mobile; mobile and web; apk`,
      raw`小程序;安卓;鸿蒙;苹果(?:手机|端|版);(?:骑手|司机|乘客|师傅)端;手持终端;应用商店;(?<![a-z] ?)app(?![a-z])(?=[^]*[一-龥])|(?<=[一-龥] ?)app(?![a-z])`,
    ),
    hints: new Terms(
      'swift; kotlin; in (?:an|the|our) app; push notification; on (?:their|my|the|a) (?:phone|tablet); mobile(?= (?:and|or)|$|\\n)',
      '平板;移动办公',
    ),
  },
  'data-ml': {
    names: new Terms(
      'machine learning; ml(?! like); ai; data science; model training',
      '机器学习;深度学习;人工智能;模型训练;算法模型',
    ),
    signs: new Terms(
      raw`deep learning; neural net\w*; pytorch; tensorflow; keras; scikit(?: learn)?; sklearn; xgboost; lightgbm; pandas; numpy; jupyter; ipynb; llm; rag; nlp; ocr; embedding; language model; computer vision; fine tun\w+; (?:re)?train\w* (?:\w+ ){0,4}(?:model|network)
      classifier; (?:logistic|linear) regression; gradient boosting; feature (?:store|engineering); recommend(?:er|ation) (?:system|engine|model); (?:anomaly|fraud|object|defect|face) detection; (?:image|activity|face|voice|entity) recognition; (?:text|image) classification; topic model\w*; baseline(?= and| model); time series (?:model|forecast)\w*; gpt; bert; transformer; chatbot; copilot; detect\w* (?:anomal|fraud|defect)\w*; sentiment; speech (?:recognition|to text)
      (?:speech|vision|segmentation|detection|churn|ranking|scoring|predictive|forecast\w*|risk|prediction) model; reranker; semantic search; etl; elt; dbt; airflow; dagster; spark; flink; data (?:pipeline|platform|warehouse|lake|governance|cleaning); lakehouse; mlops; slam; reinforcement learning`,
      '大模型;神经网络;微调(?!一下|下);特征(?:工程|平台);推荐(?:系统|算法|引擎);(?:图像|语音|人脸|文字|意图)识别;(?:目标|缺陷|异常)检测;(?:文本|图像)分类;情感分析;自然语言;知识图谱;(?:向量|语义)检索;数据(?:清洗|挖掘|分析|治理|中台|仓库|管道|湖);数仓;用户画像;聚类;(?:销量|需求|流失|负荷)预测;反欺诈;基线;强化学习;回测;[流实][式时]计算',
    ),
    hints: new Terms(
      raw`models?(?= (?:serving|drift|registry|accuracy))|forecast(?:ing)?(?! for); predict\w*; inference(?<!type inference); dataset; analytics; backtest\w*; clustering; recommendations; personali[sz]\w+; notebook; lineage`,
      '模型;训练;预测;预估;动态定价;推理;召回;数据集;风控;智能(?:推荐|派单|客服|问答);个性化推荐;经营分析',
    ),
  },
  security: {
    names: new Terms(raw`security (?:review|audit|assessment|hardening|fix|scan)`, '安全(?:审计|评审|加固|扫描|测试)'),
    signs: new Terms(
      raw`vulnerabilit(?:y|ies); xss; csrf; sql injection; cve; owasp; encrypt\w*; cryptograph\w+; penetration; secrets? (?:management|rotation); key management; tokeni[sz]ation; anti cheat`,
      '漏洞;加密;渗透;国密;脱敏;密钥;反作弊;防刷',
    ),
  },
  performance: {
    names: new Terms('performance (?:tuning|work|optimi[sz]ation)', '性能(?:优化|调优)'),
    signs: new Terms(
      raw`latency; throughput; profil(?:er|ing); memory leak; \d+ ?(?:ms|millisecond); [qrt]ps`,
      '高并发;吞吐;内存泄[漏露];毫秒;限流',
    ),
    hints: new Terms('slow; speed up; faster; concurrent; caching', '很慢;太慢;卡顿;延迟;并发;缓存'),
  },
};

/** Work that needs no software, and so is found in any brief. */
export const OTHER_NEEDS: Partial<Record<Need, NeedTerms>> = {
  compliance: {
    names: new Terms(raw`complian(?:ce|t); regulat(?:ory|ion|or|ed)`, '合规;监管'),
    signs: new Terms(
      raw`gdpr; hipaa; pci(?: dss)?; sox; sarbanes; soc ?2; iso ?\d{4,5}; iec ?\d{5}; fedramp; fisma; nist; ferpa; coppa; ccpa; pipl; psd2; mifid; basel; bcbs; solvency; dora; nis ?2; nerc; csrd; ifrs; gaap; g[xm]p; fda; cfr; cjis; itar; finra; fca; faa; wcag
      kyc; aml; money laundering; sanctions; statutory; data (?:residency|sovereignty|protection); audit (?:trail|log|history|finding|evidence); (?:external|internal|annual) audit; audit(?:or|able|ed); legal hold; retention (?:rule|polic|period|schedule)\w*
      (?:privacy|security|data|labou?r|tax|banking|safety) (?:law|rule|act); segregation of duties; accredit\w+; comply; legally; by law; legal (?:requirement|obligation); mandated; (?:records?|privacy|disclosure) (?:act|requirement); certifi(?:ed|cation) (?:to|under|against); licen[sc]e conditions; central bank`,
      '等保;等级保护;密评;信创;个保法;(?:保护|安全|隐私)法;反洗钱;审计;内控;留痕;报送;[证银保]监[会局]?;央行;人民银行;[药卫][监健][局委];国资委;持牌;牌照;数据(?:出境|本地化|驻留|主权);出境安全;法规;法定;依法;法律效力;安全等级;备案;国标;涉密;保密;网信办;工信部;税控;会计准则;关键信息基础设施;测评;隐私(?:保护|数据);分级保护',
    ),
  },
  analysis: {
    names: new Terms(raw`analy(?:[sz]e|sis|[sz]ing)`, '分析'),
    signs: new Terms(
      'spreadsheet; csv; xlsx; excel; revenue; budget; forecast; statistics; valuation; figures; survey; totals?; financial',
      '统计;汇总;报表;预算;营收;收入;财务;估值;问卷;测算',
    ),
  },
  research: {
    names: new Terms('research', '调研;研究'),
    signs: new Terms(
      'literature; due diligence; competitor; sources; citations; shortlist; fact check; case stud(?:y|ies)',
      '文献;综述;尽职调查;尽调;竞品;出处;案例分析',
    ),
  },
  writing: {
    names: new Terms('documentation; docs; write ?up', '文档;文案'),
    signs: new Terms(
      'draft; proofread; report; article; essay; blog post; memo; letter; handbook; manual; readme; speech; announcement; newsletter; manuscript; proposal; slide; summar(?:y|i[sz]e); syllabus; poem; story',
      '撰写;起草;润色;报告;简报;文章;论文;手册;讲稿;通知;公告;摘要;总结;计划书;方案;教案;写一?[篇封份则首段]',
    ),
  },
  translation: {
    names: new Terms('translat(?:e|ion|ing)', '翻译;译成'),
    signs: new Terms('locali[sz](?:e|ation); i18n; bilingual; multilingual', '多语言;双语;国际化'),
  },
};
