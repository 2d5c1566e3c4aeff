import { subjectSetAside } from './asides.ts';
import { Terms } from './terms.ts';

/** Worded as a denial, but a demand ("no downtime"), a fault ("isn't working") or part of another word (不锈钢). */
const DEMANDS = new Terms(
  String.raw`
  not (?:only|just|sure); no (?:more|less|later|fewer) than; no (?:longer|matter|idea); can't; couldn't; (?:can|could|must|may) (?:not|never)(?! (?:change|touch|use|require|need|be (?:touched|changed|modified)))
  (?:no|without|zero)(?: any| a)? (?:downtime|outage|interrupt\w+|disrupt\w+|data loss|los[st]\w*|single point|break\w+|maintenance)
  (?:do not|don't|never) (?:forget|lose|break|know|go|understand); (?:is|are)(?: not|n't) (?!(?:chang|do|build|us|add|touch|plann|tak|look|go|ask|collect|accept|deploy|ship|train|\w*th)ing)\w+ing
  (?:does|do|did|will|wo)(?: not|n't) (?:work|exist|load|show|render|respond|fire|start|pass|display|open|return|appear|compile|match|fit|close)
  (?:has|have|had|there are|there is) (?:no|zero) (?:\w+ )?(?:test|coverage|index|ci); (?:read|watch|view|save|replay|search|find|edit|resume)\w* (?:\w+ ){0,2}later`,
  `不(?:仅|只|光|但|得|能|可|超|低|少|高|间断|中断|停|丢|同|够|了|下|对(?![接外])|一|影响|存在|显示|生效|出|稳|正|准|到|清|明|匹配|允许|错|断|过|好|太|多|限|管是|论|良|足|满|合|兼容|动产|锈|止|知|会(?![有做用拿涉接上])|住|见|起|方便)
  [登连传接对装跟]不上;别忘;不要忘;[分类级识区性个特告差辨鉴派]别;有没有;要不要;需不需要;用不用;是不是;[避以难]免;没有(?:任何|单元)?(?:测试|索引|反应|生效)`,
);

/** Rules out what follows it. */
const BEFORE = new Terms(
  String.raw`
  no; not; \w+n't; without; never; neither; nor; nobody; nothing; none; skip(?:ping)?; omit(?:ting)?; avoid(?:ing)?; exclud(?:e|ing); except; minus
  instead of; rather than; leav(?:e|ing) out; forget(?: about)?; ignor(?:e|ing); hold off; stop short of; refrain from; free of; decided against; ruled? out; (?:considered|thought about|toyed with)(?= (?:a|an|adding|using|building)); stay away from; steer clear of; spare me; out of scope(?=:); non goals?(?=:)`,
  '不;没;勿;别(?![的人名处墅]);免(?=登|注册|部署|安装);无(?![线障人感锁缝论法效状损限头数]);跳过;省[去掉略];抛开;除了;(?:原本|本来|曾经?)(?:想|打算|考虑|计划);放弃',
);

/** Rules out its whole clause: it denies the subject, puts it off, or gives it to someone else. */
const AFTER = new Terms(
  String.raw`
  (?<!(?:there|it|this|that|we|i|you) )(?:isn't|aren't|won't be|(?:is|are|will|need|should|must) not(?= |$)); not (?:needed|required|necessary|wanted|included|involved|in scope|part of)
  (?:out of|outside(?: the| our| of)?|beyond the|beyond) scope(?!:); excluded; unnecessary; unneeded; unwanted; irrelevant; overkill; off (?:limits|the table); (?:is|are) (?:done|finished|fine|ready|covered|sorted|frozen|in place)
  as (?:it is|they are|is); unchanged; untouched; (?:stays?|remains?) (?:the same|put); (?:doesn't|don't|won't|shouldn't|mustn't|does not|do not) (?:change|matter|apply|come into|concern|belong|be (?:touched|changed)|need (?:to change|changes|touching|any work))
  later; can wait; (?:another|some other) (?:time|day); (?:next|second|future|separate|different|follow up) (?:phase|project|ticket|release|sprint|year|month|quarter|version|effort); phase (?:2|two); in (?:the )?future; down the (?:road|line); deferred; postponed; not (?:for )?(?:now|yet)$
  already (?:exist|built|done|handle|in place|work|live|set up|cover|take|ha[sv]|sorted|written)\w*; elsewhere; ourselves; myself; some(?:one|body) else; (?:another|other|different|separate) (?:team|vendor|contractor|group); (?:handled|owned|done|built|provided|managed) (?:separately|by (?:[\w']+ ){1,3}(?:team|agency|contractor))`,
  `(?:不需要|不用|无需|不必|不要|不做|不涉及|不考虑|不包[括含]|不接|不|别|没必要|用不[着到上])(?:再|去)?(?:你|您)?(?:做|动|管|改动?|修改|调整|考虑|写|碰|变|接入?|开发|处理|操心|关心|加|搞|弄|急|上)?(?:了|啦|的|吧)?$
  不在.{0,8}(?:范围|之列|之内|考虑|计划|本|这);不属于;不(?:包[括含]|算|计)在;不是(?:重点|必须|必需|这次|本次);[保维]持(?:不变|原样|现状);照旧;就?[免算省]了;暂缓;除外;搁置
  以后再;之后再;后面再;回头再;后续再?(?:说|做|考虑|加|补|接);[下二]期;下一?个?(?:阶段|版本?|迭代);将来;再说;另行;另外立项;先放
  已经?(?:有了|有人|做好|做完|完成|就绪|写好|搭好|弄好|搞定);现成的$;(?:别的|其他|另外的?|另一个?|外包)(?:团队|组|部门|同事|公司|人);自己(?:来|写|做|搞定|负责);(?<!理|自)由.{1,10}(?:负责|来做|承担)$`,
);

/** "Leave the database alone" wraps what it rules out. */
const AROUND =
  /\b(?:leave|leaving|keep|keeping) .{1,50}? (?:alone|out|aside|untouched|unchanged|as (?:it is|they are|is))\b/;

/** "A login-free page" rules out one word. */
const SUFFIXED = /\b[a-z]+-(?:free|less)\b/g;

/** After one of these the brief says what it does want. */
const TURNS = new Terms(
  'but; just; only; however; though; because; since; so; as long as; and (?:then|add|make|build|write|use|keep|store)',
  '但;不过;只[要需做用是]?;而是;直接;就(?=[能可行])',
);

const SENTENCE_END = /[!?;。\n]|\.(?=\s|$)/;
const CLAUSE_END = /,(?!\d{3})|\s[-–—]+\s|[—()]/;
/** The most words in an item of a list such as "no login, database or payments". */
const ITEM_WORDS = 3;
const LONGEST_LIST = 12;
const CLOSING_SENTENCES = 2;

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
  /** Subjects that a closing remark seems to set aside. They stay among the wanted clauses too. */
  asides: string[];
}

function sortSentence(sentence: string, { wanted, refused, asides }: Sides, closing: boolean): void {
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
    const aside = closing ? subjectSetAside(masked) : undefined;
    if (aside) asides.push(aside);
    const cue = BEFORE.position(masked);
    if (cue < 0) {
      wanted.push(clause);
      continue;
    }
    const turn = TURNS.position(masked.slice(cue));
    const end = turn > 0 ? cue + turn : clause.length;
    wanted.push(clause.slice(0, cue), clause.slice(end));
    const following = turn > 0 ? 0 : listLength(clauses.slice(index + 1, index + LONGEST_LIST));
    refused.push(clause.slice(cue, end), ...clauses.slice(index + 1, index + 1 + following));
    index += following;
  }
}

/** Sorts the clauses of normalised text into what is asked for and what is ruled out. */
export function sortClauses(text: string): Sides {
  const sides: Sides = { wanted: [], refused: text.match(SUFFIXED) ?? [], asides: [] };
  const sentences = text.split(SENTENCE_END).filter((sentence) => sentence.trim());
  for (const [index, sentence] of sentences.entries()) {
    sortSentence(sentence, sides, index > 0 && index >= sentences.length - CLOSING_SENTENCES);
  }
  return { ...sides, wanted: sides.wanted.filter(Boolean) };
}
