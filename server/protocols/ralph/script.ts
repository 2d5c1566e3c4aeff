/**
 * Reads a command line that calls `ralph`. No shell ever sees it, so nothing in it can run: a line that asks for more
 * than `ralph` commands with literal arguments is refused whole.
 */

const PROGRAM = /^(ralph|\$RALPH_BIN|\$\{RALPH_BIN(:?-ralph)?\})$/;

const TOKEN = new RegExp(
  [
    // The usual way to pass a long text. The quoted delimiter keeps it literal in a shell too.
    String.raw`"\$\(cat <<-? ?['"](?<mark>\w+)['"]\n(?<document>[^]*?)\n[ \t]*\k<mark>\s*\)"`,
    String.raw`(?<=^|\s)(?<unsaid>#[^\n]*|2>&1|2> ?/dev/null)`,
    String.raw`(?<space>[ \t\r]+)|(?<joint>\\\r?\n)|(?<separator>&&|[;\n])`,
    String.raw`'(?<single>[^']*)'|\$'(?<ansi>(?:[^'\\]|\\[^])*)'|"(?<double>(?:[^"\\]|\\[^])*)"|\\(?<escaped>[^])`,
    String.raw`(?<bare>[^ \t\r\n'"\\;&|<>()\x60]+)|(?<other>[^])`,
  ].join('|'),
  'g',
);

const ANSI_ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

function literalOf({
  document,
  single,
  ansi,
  double,
  escaped,
  bare,
}: Record<string, string | undefined>): string | undefined {
  if (ansi !== undefined) return ansi.replace(/\\(.)/gs, (_, letter: string) => ANSI_ESCAPES[letter] ?? letter);
  if (double !== undefined) return double.replace(/\\([$`"\\\n])/g, (_, kept: string) => (kept === '\n' ? '' : kept));
  return document ?? single ?? escaped ?? bare;
}

interface Reading {
  commands: string[][];
  /** The first piece of syntax that only a shell could honour. */
  syntax?: string;
}

function read(line: string): Reading {
  const commands: string[][] = [[]];
  let syntax: string | undefined;
  let inWord = false;
  for (const token of line.matchAll(TOKEN)) {
    const groups = token.groups ?? {};
    const words = commands.at(-1) as string[];
    const literal = literalOf(groups);
    if (literal !== undefined) {
      const expanded = groups.double ?? groups.bare ?? '';
      if (/(?<!\\)\$\(/.test(expanded)) syntax ??= '$(...)';
      if (/^\$\{?[A-Za-z_]\w*\}?$/.test(expanded) && !PROGRAM.test(expanded)) syntax ??= expanded;
      words.push((inWord ? words.pop() : '') + literal);
      inWord = true;
    } else if (!groups.joint) {
      inWord = false;
      if (groups.other) syntax ??= /['"]/.test(groups.other) ? 'a quote that is never closed' : groups.other;
      // What follows is a here-document, whose lines are not commands.
      if (line.startsWith('<<', token.index)) break;
      if (groups.separator || groups.other) commands.push([]);
    }
  }
  return { commands: commands.filter((words) => words.length > 0), syntax };
}

const isRalph = ([program = '']: string[]): boolean => PROGRAM.test(program);

export function callsRalph(line: string): boolean {
  return /ralph/i.test(line) && read(line).commands.some(isRalph);
}

/** The arguments of each command. Throws unless the line holds `ralph` commands and nothing else. */
export function ralphCommands(line: string): string[][] {
  const { commands: all, syntax } = read(line);
  // Models often begin with `cd`, which means nothing to these commands.
  const commands = all.filter(([program]) => program !== 'cd');
  const stranger = syntax ?? commands.find((words) => !isRalph(words))?.[0];
  if (stranger === undefined && commands.length > 0) return commands.map((words) => words.slice(1));
  throw new Error(
    `Nothing was run. The court serves ralph itself, not through a shell, so this line cannot hold ${stranger ?? 'nothing'}. ` +
      'Send ralph commands on their own, with their arguments written out, and any other command in a separate call.',
  );
}
