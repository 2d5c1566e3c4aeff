import { inEnglish, type Sentence } from '../../../shared/facts/index.ts';
import { describeAdjustment, describeJudgement } from '../../../shared/fold/review.ts';
import { callsOf } from '../../../shared/inspect.ts';
import { type Assignment, argsOf, type Call, type Memorial } from '../../../shared/memorial.ts';
import { judgementsOf, memberId, PURPOSES } from '../../../shared/review.ts';
import { oneLine } from '../../../shared/summary.ts';
import { costOf } from '../../../shared/usage.ts';

const LINE_LENGTH = 300;

/** Text on one line that no Markdown reader takes for markup. */
function inline(text: Sentence): string {
  return oneLine(inEnglish(text), LINE_LENGTH).replace(/[\\`*_[\]<>|~&]/g, '\\$&');
}

/** Text of any length, in a fence that it cannot close. */
function block(sentence: Sentence): string {
  const text = inEnglish(sentence);
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

function table(headings: string[], rows: Sentence[][]): string {
  if (rows.length === 0) return '';
  return [headings, headings.map(() => '---'), ...rows.map((row) => row.map(inline))]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

const list = (items: Sentence[]): string => items.map((item) => `- ${inline(item)}`).join('\n');

function section(heading: string, ...parts: string[]): string[] {
  const filled = parts.filter(Boolean);
  return filled.length > 0 ? [heading, ...filled] : [];
}

function callRow(call: Call): string[] {
  const approval = call.approval?.decision
    ? ` (${call.approval.decision === 'approve' ? 'approved' : 'rejected'} by you)`
    : '';
  return [call.name, JSON.stringify(argsOf(call) ?? {}), `${call.outcome ?? call.status}${approval}`];
}

function assignmentSection(memorial: Memorial, assignment: Assignment): string[] {
  const { id, parent, purpose, brief, criteria, check, outcome, error, answer } = assignment;
  const judgements = judgementsOf(memorial, assignment);
  const facts = [
    `Outcome: ${outcome ?? 'unfinished'}`,
    ...(parent ? [`${purpose ? `Opened as ${purpose} for` : 'Delegated by'} ${parent}`] : []),
    ...(criteria ? [`Criteria: ${criteria}`] : []),
    ...(check ? [`Check: ${check}`] : []),
    ...judgements.map(describeJudgement),
  ];
  // The edict and the reply have sections of their own, and a judge's brief repeats the work before it.
  const [root, judge] = [id === memorial.root, purpose === PURPOSES.review];
  const result = error ?? (root ? '' : answer);
  return section(
    `### ${id} ${inline(memberId(assignment))}`,
    root || judge ? '' : block(brief),
    list(facts),
    table(['Call', 'Arguments', 'Outcome'], callsOf(assignment).map(callRow)),
    result && `Report:\n\n${block(result)}`,
  );
}

/** The whole memorial, for a reader. Every word from a user, model or tool is escaped or fenced. */
export function markdownReport(memorial: Memorial): string {
  const { id, edict, status, issuedAt, updatedAt, usage, reply, issues, files, review } = memorial;
  const cost = costOf(usage);
  const words = memorial.conversation.filter(({ kind }) => kind === 'edict' || kind === 'guidance');
  const summary = [
    `Edict ${id}: ${status}`,
    `Issued ${new Date(issuedAt).toISOString()}, last event ${new Date(updatedAt).toISOString()}`,
    `${usage.modelCalls} model calls, ${usage.inputTokens} tokens in, ${usage.outputTokens} out, ${cost === null ? 'price unknown' : `$${cost.toFixed(4)}`}`,
  ];
  const change = ({ before, after, undone }: Memorial['files'][number]): string =>
    `${before === null ? 'created' : after === null ? 'deleted' : 'changed'}${undone ? ', undone' : ''}`;
  const parts = [
    `# ${inline(oneLine(edict.text, 80))}`,
    list(summary),
    ...section('## Edict', ...words.map(({ text }) => block(text))),
    ...section('## Reply', reply === null ? '' : block(reply)),
    ...section('## Issues', ...issues.map(block)),
    ...section(
      '## Rules',
      table(
        ['Rule', 'Action', 'Message'],
        review?.breaches.map(({ rule, action, message }) => [rule, action, message]) ?? [],
      ),
    ),
    ...section(
      '## Team',
      inline(review?.muster?.rationale ?? ''),
      table(
        ['Member', 'Source', 'Reason'],
        review?.muster?.team.map((member) => [memberId(member), member.source, member.reason]) ?? [],
      ),
      list(review?.adjustments.map(describeAdjustment) ?? []),
    ),
    ...section(
      '## Files',
      table(
        ['Path', 'Change', 'By'],
        files.map((file) => [file.path, change(file), file.official]),
      ),
    ),
    ...section(
      '## Assignments',
      ...Object.values(memorial.assignments).flatMap((assignment) => assignmentSection(memorial, assignment)),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}
