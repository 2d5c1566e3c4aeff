import type { ReactElement } from 'react';

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** A unified diff. Lines of one kind in a row are one element, so a long diff stays cheap. */
export function Diff({ text }: { text: string }): ReactElement {
  const runs: { kind: string; start: number; lines: string[] }[] = [];
  let inHunk = false;
  text
    .trimEnd()
    .split('\n')
    .forEach((line, start) => {
      inHunk ||= line.startsWith('@@');
      if (!inHunk && /^(Index: |={10})/.test(line)) return;
      const kind = !inHunk && /^(---|\+\+\+) /.test(line) ? 'hunk' : (KINDS[line.charAt(0)] ?? 'same');
      const run = runs.at(-1);
      if (run?.kind === kind) run.lines.push(line);
      else runs.push({ kind, start, lines: [line] });
    });
  return (
    <pre className="diff">
      {runs.map(({ kind, start, lines }) => (
        <span key={start} className={kind}>
          {lines.join('\n')}
        </span>
      ))}
    </pre>
  );
}
