import type { Tier } from '../../../shared/events/core.ts';
import { readBrief, terms } from './wording.ts';

const PRODUCT = terms(
  'app|application|(?:web)?site|system|platform|service|shop|store|portal|dashboard|tool|pipeline|game|api|bot|engine',
  '系统|平台|网站|应用|小程序|商城|工具|服务|后台|看板|引擎',
);
const MAKING = terms(
  'build|create|develop|design|implement|set up|need|want|make an?|write an?',
  '做[一个]|开发|搭建?|建设|实现|设计|写一?个',
);
const UPHEAVAL = terms(
  '(?:rewrite|port|migrate|replace|split)(?: \\w+){0,2} (?:whole|entire|production|monolith|legacy)',
  '(?:重写|迁移)(?:整个|生产)|(?:整个|生产).{0,8}(?:重写|迁移)|单体',
);
const DEPTH = terms(
  'distributed|microservice|real time|shard\\w*|replication|multi tenant|queue|kafka|stream\\w*|compiler|concurrent|million|offline|sync\\w*|marketplace|migrat\\w+|scal\\w+|train\\w*',
  '分布式|微服务|实时|分库|多租户|消息队列|并发|[百千]万|同步|迁移|灰度|调度|训练',
);
const BREADTH = terms(
  '\\w+ wide|national|global|enterprise|countries|subsidiaries|hospitals|branches|regions|(?:\\d+,000|thousands of) (?:staff|employees)',
  '全[集国省市行球]|集团|子公司|分支|跨国|多国|[家个](?:医院|工厂|国家)',
);
const DUTY = terms(
  'complian(?:ce|t)|regulat\\w+|gdpr|hipaa|pci|sox|soc ?2|audit\\w*|failover|disaster recovery|99\\.9\\d*|residency|availability',
  '合规|监管|等保|审计|容灾|灾备|[双多]活|高可用|两地三中心|99\\.9',
);
const PART = /[,;、]|\band\b|[和并]/g;
const MANY_PARTS = 3;
/** About how often the guess is right. It knows no more of one brief than of another. */
const CONFIDENCE = 0.7;

/** A guess from the wording, for callers who want one without a model call. No edict is sized by it. */
export function guessSize(text: string): { tier: Tier; confidence: number } {
  const { wanted } = readBrief(text);
  const count = (family: RegExp): number => new Set(wanted.match(family)).size;
  const parts = wanted.match(PART)?.length ?? 0;
  const product = count(PRODUCT) > 0 && (count(MAKING) > 0 || parts >= MANY_PARTS);
  const large = parts >= MANY_PARTS || (product && parts > 1);
  const sized = (tier: Tier): { tier: Tier; confidence: number } => ({ tier, confidence: CONFIDENCE });
  if (parts > 1 && count(DUTY) > 0 && count(DUTY) + count(BREADTH) > 1) return sized('enterprise');
  if (count(UPHEAVAL) > 0 || (large && count(DEPTH) > 1)) return sized('complex');
  return sized(large ? 'standard' : 'simple');
}
