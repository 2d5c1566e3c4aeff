/** Characters that mean nothing to a shell. */
const BARE = String.raw`[\p{L}\p{N}_@%+=:,./-]`;
const PIECE = new RegExp(String.raw`${BARE}|'[^'\p{C}]*'|"[^"$\x60\\!\p{C}]*"`, 'gu');
const WORD = new RegExp(`(?:${PIECE.source})+`, 'gu');
const MAX_LENGTH = 2000;

/**
 * The words of a command that runs one program with fixed arguments. Undefined for anything else: lists, pipes,
 * redirections, substitutions, variables, globs. What is not known to be harmless does not pass.
 */
export function wordsOf(command: string): string[] | undefined {
  // Both streams are captured anyway, so this redirection changes nothing.
  const line = command.trim().replace(/ 2>&1$/, '');
  if (line.length > MAX_LENGTH || !/^[ \t]*$/.test(line.replace(WORD, ''))) return undefined;
  const words = line.match(WORD) ?? [];
  if (!words[0] || words[0].includes('=')) return undefined;
  return words.map((word) => word.replace(PIECE, (piece) => (/^['"]/.test(piece) ? piece.slice(1, -1) : piece)));
}
