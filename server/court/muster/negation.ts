import { Terms } from './terms.ts';

/** Worded as a denial, but a demand ("no downtime") or a fault ("cannot log in"). */
const DEMANDS = new Terms(
  String.raw`
  not (?:only|just|sure); no (?:more|less|later|fewer) than; no (?:longer|matter|one|idea)
  (?:no|without|zero)(?: any| a)? (?:downtime|outage|interrupt\w+|disrupt\w+|data loss|los[st]\w*|single point|break\w+)
  (?:must|may|can|should|will|could) (?:not|never); (?:do not|don't|never) (?:forget|lose|break|know|go)
  (?:is|are|does|do|did)(?: not|n't) (?:work|exist|load|show|render|respond|fir|send|sav|start|run|pass|display|updat|open|return|appear)\w*
  (?:has|have|had|there are|there is) (?:no|zero) (?:\w+ )?(?:test|coverage|index|ci)`,
  `不仅;不只;不光;不但;不得;不能;不可;不超过;不低于;不少于;不高于;不间断;不中断;不停机;不停服;不丢;不同;不够;不了;不上(?!线|云);不对(?!接|外);不存在;不显示;不生效;不出来;不稳定;不正[常确];不准;不到;不[清明];不一致;不影响
  别忘;不要忘;[分类级识区性个特告差辨鉴派]别;有没有;要不要;需不需要;用不用;[避以难]免;免费;没有(?:任何|单元)?(?:测试|索引|反应|生效)`,
);

/** Rules out what follows it. */
const BEFORE = new Terms(
  `
  no; not; without; never; neither; nor; don't; doesn't; won't; needn't; isn't; aren't; skip(?:ping)?; omit; avoid
  exclud(?:e|ing); except; instead of; rather than; leave out; forget about; ignore; nothing; none of; zero(?= backend| database| dependenc)
  hold off on; drop the idea of; stay away from; out of scope(?=:); non goals?(?=:)`,
  `不需要?;无需;无须;不必;不用;不要;不做;不搞;不写;不加;不改;不动;不碰;不接;不连;不涉及;不含;不包[括含];不考虑;不使用;不依赖;不引入;不对接;不额外;不再;不牵涉;不集成;不处理;不管;不保存;不配;不跑;不测;不支持;不提供;不打算;不想
  不走;不存(?!在);不收;不设;不建;不部署;不上线;不训练;不开发;不是;暂不;先不;用不[着到];没必要;没有;别(?![的人名处墅]);勿;免(?=登|注册|部署);无(?=后端|前端|界面|数据库|登录|服务器);跳过;省[去掉略]`,
);

/** Rules out what stands before it. */
const AFTER = new Terms(
  String.raw`
  (?:out of|outside(?: the| our| of)?|beyond the) scope; (?:is|are) (?:excluded|unnecessary|off limits|done|finished|fine|ready|covered)
  (?:not|isn't|aren't|won't be) (?:needed|required|necessary|wanted|included|involved|affected|in scope|part of|a (?:concern|priority|requirement)|changing|planned|your)
  (?:stays?|remains?|is|are|left) (?:as (?:it is|they are|is)|unchanged|untouched|the same|put); can wait; ourselves; already (?:exist|built|done|handled|in place|work|live|set up|covered|taken)\w*
  (?:comes?|is for|are for|will come|will follow|can come|deferred|postponed)(?: to| until| in)?(?: a| the)? (?:later|next|phase|future)
  (?:handled|owned|done|built|provided|managed|covered) (?:elsewhere|separately|by (?:another|a different|a separate|someone|the \w+ team|our \w+ team))
  belongs? to (?:another|a different|someone); (?:is|are) (?:someone else|another team)'s; (?:does not|doesn't|do not|don't|won't|will not|should not|shouldn't|must not) (?:change|be (?:touched|changed|modified)|need (?:to change|changes|touching|any work))
  not (?:for )?(?:now|yet|this (?:time|phase|round))(?=$); (?:is|are) (?:a separate|another) (?:project|ticket|task|job|phase); we already have`,
  `(?:不需要|不用|无需|不必|不要|不做|不涉及|不考虑|不包[括含]|不接|不|别|用不[着到])(?:再|去)?(?:你|您)?(?:做|动|管|改动?|修改|调整|考虑|写|碰|变|接入?|开发|处理|操心|关心)?(?:了|啦|的)?$
  不在.{0,8}(?:范围|之列|之内|考虑|计划);不属于;保持(?:不变|原样|现状);维持(?:不变|原样|现状);(?:以后|之后|后面|后续|下期|二期|下一?阶段|回头)再?(?:说|做|考虑|加|补|接)
  [留放]到.{0,4}(?:期|阶段|以后|版);已经?(?:有了|做好|做完|完成|就绪|写好|搭好);是现成的;(?:由|交给|归).{0,3}(?:别的|其他|另外|另一|外包|第三方).{0,6}(?:负责|做|处理|提供|管);暂缓;除外;我们?自己(?:来|写|做|搞定|负责)`,
);

/** "Leave the database alone" wraps what it rules out. */
const AROUND = /\b(?:leave|keep) .{1,50}? (?:alone|untouched|unchanged|as (?:it is|they are|is))\b/;

/** After one of these the brief says what it does want. */
const TURNS = new Terms(
  'but; just; only; however; though; because; since; so; as long as; and (?:then|add|make|build|write|use|keep|store)',
  '但;不过;只[要需做用是]?;而是;直接;就(?=[能可行])',
);

const SENTENCE_END = /[!?;。\n]|\.(?=\s|$)/;
const CLAUSE_END = /,(?!\d{3})|\s[-–—]+\s|[—()]/;
/** The most words in an item of a list such as "no login, database or payments". */
const ITEM_WORDS = 3;

/** How many of the clauses go on with a list that began just before them. Chinese lists use their own comma. */
function listLength(clauses: string[]): number {
  for (const [index, clause] of clauses.entries()) {
    const [item = '', last] = clause.split(/\b(?:or|nor)\b/);
    if (item.trim().split(/\s+/).length > ITEM_WORDS || TURNS.occurIn(item)) return 0;
    if (last !== undefined) return index + 1;
  }
  return 0;
}

function isItem(clause: string | undefined): boolean {
  return clause !== undefined && /^\s*[a-z/-]+(?: [a-z/-]+)?\s*$/.test(clause);
}

export interface Sides {
  wanted: string[];
  refused: string[];
}

function sortSentence(sentence: string, { wanted, refused }: Sides): void {
  const clauses = sentence.split(CLAUSE_END).map((clause) => clause.trim());
  const start = wanted.length;
  for (let index = 0; index < clauses.length; index += 1) {
    const clause = clauses[index] as string;
    // The mask keeps the length, so that positions hold for the clause itself.
    const masked = DEMANDS.foundIn(clause).reduce((text, hit) => text.replaceAll(hit, '_'.repeat(hit.length)), clause);
    if (AFTER.occurIn(masked) || AROUND.test(masked)) {
      refused.push(clause);
      const listed = /\band\b/.test(clause) && wanted.slice(start).every(isItem);
      if (listed) refused.push(...wanted.splice(start));
      continue;
    }
    const cue = BEFORE.position(masked);
    if (cue < 0) {
      wanted.push(clause);
      continue;
    }
    const turn = TURNS.position(masked.slice(cue));
    const end = turn > 0 ? cue + turn : clause.length;
    wanted.push(clause.slice(0, cue), clause.slice(end));
    const following = turn > 0 ? 0 : listLength(clauses.slice(index + 1));
    refused.push(clause.slice(cue, end), ...clauses.slice(index + 1, index + 1 + following));
    index += following;
  }
}

/** Sorts the clauses of normalised text into what is asked for and what is ruled out. */
export function sortClauses(text: string): Sides {
  const sides: Sides = { wanted: [], refused: [] };
  for (const sentence of text.split(SENTENCE_END)) sortSentence(sentence, sides);
  return { wanted: sides.wanted.filter(Boolean), refused: sides.refused };
}
