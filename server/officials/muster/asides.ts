import { hasChinese, Terms } from './terms.ts';

/** The verb that ends the subject of a statement. */
const PREDICATE = new Terms(
  "\\w+n't; does not; do not; is; are; would; will be; has been; have been; was; were; comes?; belongs?; stays?; lives?; happens?; seems?; can be; gets? (?:done|handled)",
  '都?是;不;无;没;有;再;由;已;就;另;先;暂;归;交给;等到?;留;属于;纯属;显得;明年;以后',
);

/** Makes a statement a demand, or a complaint that calls for work. */
const PRESSING = new Terms(
  String.raw`must; should; need\w*; require\w*; want\w*; essential; important; mandatory; critical; expected; included; in scope; too; also; as well; priority; key
  (?:is|are) (?:\w+ )?(?:via|through|with|using|on|in); (?:is|are) by; broken; slow; wrong; fail\w*; missing; flaky; down; confusing; ugly`,
  '要;需;须;得;也;还有;一起;一并;重点;关键;支持;采用;通过;基于;完成;并;问题;报错;慢;坏;错',
);

/**
 * A brief that ends by stating something about a kind of work, and demands nothing of it, is nearly always setting it
 * aside: "billing is for next year", "a database would be pointless". The ways to say that are too many to list, so
 * this goes by the form alone. It returns the subject of such a clause, or nothing.
 */
export function subjectSetAside(clause: string): string | undefined {
  const verb = PREDICATE.position(clause);
  if (verb <= 0 || PRESSING.occurIn(clause)) return undefined;
  const subject = clause.slice(0, verb);
  const short = hasChinese(subject) ? subject.length <= 10 : subject.trim().split(/\s+/).length <= 6;
  return short ? subject : undefined;
}
