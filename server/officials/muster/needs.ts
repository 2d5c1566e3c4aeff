import type { Tier } from '../../../shared/events/core.ts';
import { NEEDS, type Need } from '../../../shared/muster.ts';
import { readBrief, terms } from './wording.ts';

/** Each need that was found, with the word that shows it. An implied need has none. */
export type Evidence = Map<Need, string>;

// biome-ignore format: one need a line
const WORDS: Record<Need, RegExp> = {
  frontend: terms('front ?end|ui|web ?(?:site|app)|site|page|dashboard|portal|s?css|html|react(?! native)|vue|svelte|angular|button|layout', '前端|界面|网页|网站|官网|页面|看板|后台|样式|按钮|门户'),
  api: terms('api|back ?end|endpoint|graphql|grpc|webhook|(?:micro)?service|fastapi|django|flask|integration', '接口|后端|服务端|微服务|网关|对接'),
  database: terms('database|db|(?:my|no)?sql|postgres(?:ql)?|sqlite|mongo(?:db)?|redis|prisma|schema|warehouse', '数据库|[建分]表|分库|索引|数仓|存储'),
  auth: terms('auth|authentication|log ?in|sign (?:in|on)|oauth|sso|jwt|keycloak|password|permission|role', '登录|鉴权|认证|权限|单点|密码|账号'),
  payments: terms('payment|billing|checkout|stripe|paypal|refund|subscription|pay (?:by|online|with)', '支付|付款|收款|退款|结算|缴费|计费'),
  deployment: terms('deploy\\w*|docker\\w*|kubernetes|k8s|terraform|helm|nginx|ci|aws|failover|hosting|roll ?out', '部署|运维|上线|容器|灰度|容灾|高可用'),
  testing: terms('test|testing|pytest|jest|vitest|playwright|cypress|coverage', '测试|单测|压测|用例|演练'),
  mobile: terms('(?:mobile|phone) app|ios|android|iphone|flutter|react native', '小程序|安卓|移动端|手机端|鸿蒙'),
  'data-ml': terms('machine learning|ml|pytorch|pandas|llm|classifier|forecast\\w*|predict\\w*|etl|embedding|recommendation', '机器学习|大模型|训练|预测|识别|推荐|数据清洗'),
  compliance: terms('complian(?:ce|t)|regulat\\w+|gdpr|hipaa|pci|sox|soc ?2|iso ?\\d+|audit(?:or|ed)?', '合规|监管|等保|审计|法规|保护法'),
  security: terms('security|vulnerabilit(?:y|ies)|xss|encrypt\\w*', '漏洞|加密|渗透|脱敏'),
  performance: terms('performance|latency|throughput|memory leak', '性能|高并发|吞吐|延迟'),
  code: terms('code|script|function|bug|refactor|repository|rust|python|typescript', '代码|脚本|函数|重构'),
  analysis: terms('analy[sz]\\w+|spreadsheet|csv|xlsx|revenue|budget|total', '分析|统计|汇总|收入|预算'),
  research: terms('research|literature|competitor', '调研|研究|文献|竞品'),
  writing: terms('report|article|essay|post|memo|letter|readme|documentation|summar\\w+', '报告|文章|文档|通知|总结|起草'),
  translation: terms('translat\\w+|locali[sz]\\w+', '翻译|译成'),
};
const PROSE = /^[^,.。]{0,40}(?:\b(?:post|essay|poem|article|email|note|paper|title)\b|一[篇封段条]|写封)/;
const DESK_WORK: Need[] = ['analysis', 'research', 'writing', 'translation'];
/** A larger piece of software with one of these keeps data and serves it, whether or not the brief says so. */
const SERVED: Need[] = ['auth', 'payments'];

/** The needs whose words a text holds, such as a list of dependencies or a memory. */
export function toolsNamedIn(text: string): Evidence {
  const plain = text.toLowerCase();
  return new Map(
    NEEDS.flatMap(
      (need) =>
        plain
          .match(WORDS[need])
          ?.slice(0, 1)
          .map((word) => [need, word] as const) ?? [],
    ),
  );
}

export function refusedIn(text: string): Evidence {
  return toolsNamedIn(readBrief(text).refused);
}

/** A hint from the wording, for the team that is suggested. It decides nothing. */
export function needsIn(text: string, tier: Tier): Evidence {
  const { wanted } = readBrief(text);
  const [named, refused] = [toolsNamedIn(wanted), refusedIn(text)];
  // A post about Kubernetes needs no deployment.
  if (PROSE.test(wanted)) return new Map([...named].filter(([need]) => DESK_WORK.includes(need)));
  const served = tier !== 'simple' && (tier === 'enterprise' || SERVED.some((need) => named.has(need)));
  const implied = (need: Need): boolean => served && (need === 'api' || need === 'database');
  const needs = NEEDS.filter((need) => (named.has(need) || implied(need)) && !refused.has(need));
  return new Map(needs.map((need) => [need, named.get(need) ?? '']));
}
